//! The forms in which a group is written. A style sees only text, so it serves generated and hand-written tests alike.

pub mod jupiter;
pub mod parameterized;
pub mod support;
pub mod theories;

use crate::java::imports::Imports;
use crate::java::literal::Literal;
use crate::java::wrap::Lines;

/// A group, ready to be written.
pub struct GroupText<'a> {
    /// The name of the table's test, or of the helper that the rows call.
    pub name: String,
    pub head: Head,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub body: BodyWriter<'a>,
    /// The body, if it is one simple statement.
    pub statement: Option<String>,
}

pub type BodyWriter<'a> = Box<dyn Fn(&mut Lines, &mut Imports) + 'a>;

/// A test method's declaration around its name.
#[derive(Clone, Debug, Default)]
pub struct Head {
    pub annotations: Vec<String>,
    /// Up to and including `void`.
    pub modifiers: String,
    /// With a leading space, or empty.
    pub throws: String,
}

pub struct Column {
    pub name: String,
    pub ty: String,
}

#[derive(Default)]
pub struct Row {
    pub comments: Vec<String>,
    pub cells: Vec<Cell>,
    /// A name that the row goes by in reports, in place of its values.
    pub label: Option<Literal>,
}

pub struct Cell {
    pub text: String,
    /// Known where the text is the usual spelling of a literal.
    pub literal: Option<Literal>,
}

impl Cell {
    pub fn of(literal: Literal) -> Self {
        Self { text: literal.to_string(), literal: Some(literal) }
    }
}

impl GroupText<'_> {
    pub fn parameters(&self) -> String {
        self.columns.iter().map(|column| format!("{} {}", column.ty, column.name)).collect::<Vec<_>>().join(", ")
    }

    pub fn has_labels(&self) -> bool {
        self.rows[0].label.is_some()
    }

    /// Writes the rows as the items of an `Object[][]`, and returns the line of each. `maker` is a method that makes one.
    fn write_rows(&self, maker: Option<&str>, out: &mut Lines) -> Vec<usize> {
        let write = |row: &Row| {
            row.write_comments(out);
            let (line, label) = (out.count, row.label.as_ref().map(Literal::to_string));
            let cells: Vec<_> = label.as_deref().into_iter().chain(row.cells.iter().map(|cell| &*cell.text)).collect();
            let cells = cells.join(", ");
            out.wrapped(&maker.map_or_else(|| format!("{{{cells}}},"), |maker| format!("{maker}({cells}),")), " ");
            line
        };
        self.rows.iter().map(write).collect()
    }

    /// Writes a test without parameters, as briefly as its body allows.
    pub fn write_without_parameters(&self, out: &mut Lines, imports: &mut Imports) {
        match &self.statement {
            Some(statement) => self.head.write_short(&self.name, statement, out),
            None => self.write_test(&self.head, "", out, imports),
        }
    }

    pub fn write_test(&self, head: &Head, parameters: &str, out: &mut Lines, imports: &mut Imports) {
        head.open(&self.name, parameters, out);
        (self.body)(out, imports);
        out.close("}");
    }
}

impl Row {
    pub fn write_comments(&self, out: &mut Lines) {
        for line in self.comments.iter().flat_map(|comment| comment.lines()).map(str::trim) {
            out.unwrapped(&format!("{}{line}", if line.starts_with('*') { " " } else { "" }));
        }
    }
}

impl Head {
    pub fn open(&self, name: &str, parameters: &str, out: &mut Lines) {
        self.annotations.iter().for_each(|annotation| out.unwrapped(annotation));
        out.open(&format!("{} {name}({parameters}){}", self.modifiers, self.throws));
    }

    /// Writes a test of one statement, on one line if it fits.
    pub fn write_short(&self, name: &str, statement: &str, out: &mut Lines) {
        let method = format!("{} {name}(){} {{ {statement} }}", self.modifiers, self.throws);
        let whole = format!("{} {method}", self.annotations.join(" "));
        if out.fits(&whole) {
            out.unwrapped(&whole);
        } else if out.fits(&method) {
            self.annotations.iter().chain([&method]).for_each(|line| out.unwrapped(line));
        } else {
            self.open(name, "", out);
            out.line(statement);
            out.close("}");
        }
    }
}
