//! A group as text, which each form writes in its own way.

use itertools::Itertools;

use crate::java::imports::Imports;
use crate::java::print::cell_text;
use crate::java::types::Type;
use crate::java::value::Value;
use crate::java::wrap::Lines;

/// A group, ready to be written.
pub struct GroupText<'a> {
    /// The name of the table's test, or of the helper that the rows call.
    pub name: String,
    pub head: Head,
    /// The variable that holds each row's label, if the rows have labels.
    pub label: Option<String>,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub body: BodyWriter<'a>,
    /// Equal strings may be told apart: by the body, or by code that a generator has probed blindly.
    pub compares_identities: bool,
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
    pub ty: Type,
    pub type_name: String,
}

/// Where a table came to stand, and what it needs.
#[derive(Default)]
pub struct WrittenTable {
    /// The line of each row.
    pub rows: Vec<usize>,
    /// The nested class that it is.
    pub class: Option<String>,
    /// For the class that it takes over.
    pub class_annotation: Option<String>,
}

pub struct Row {
    pub comments: Vec<String>,
    pub cells: Vec<Cell>,
    /// A name that the row goes by in reports, in place of its values.
    pub label: Option<Cell>,
}

pub struct Cell {
    pub text: String,
    pub value: Value,
}

impl Cell {
    pub fn of(value: Value, column: Type, imports: &mut Imports) -> Self {
        Self { text: cell_text(&value, column, imports), value }
    }
}

impl GroupText<'_> {
    /// The type and the name of the label, and of each column.
    pub fn variables(&self) -> impl Iterator<Item = (&str, &str)> {
        let label = self.label.iter().map(|label| ("String", &**label));
        label.chain(self.columns.iter().map(|column| (&*column.type_name, &*column.name)))
    }

    pub fn parameters(&self) -> String {
        self.variables().map(|(ty, name)| format!("{ty} {name}")).join(", ")
    }

    /// Returns the line of each row. `frame` gives the text before and after the values of a row.
    pub(super) fn write_rows<'t>(&self, out: &mut Lines, frame: impl Fn(usize) -> (String, &'t str)) -> Vec<usize> {
        let write = |(index, row): (usize, &Row)| {
            row.write_comments(out);
            let (line, (head, tail)) = (out.count, frame(index));
            row.write(&head, tail, out);
            line
        };
        self.rows.iter().enumerate().map(write).collect()
    }

    /// In the `calls` form each test only passes its rows to the helper, which works under any runner.
    pub fn write_calls(&self, rows: &[Row], head: &Head, name: &str, out: &mut Lines) {
        let call = format!("{}(", self.name);
        let only = rows.iter().exactly_one().ok().map(|row| format!("{call}{});", row.values().join(", ")));
        if !only.is_some_and(|only| head.write_short(name, &only, out)) {
            head.open(name, "", out);
            rows.iter().for_each(|row| row.write(&call, ");", out));
            out.close("}");
        }
    }

    pub fn write_helper(&self, out: &mut Lines, imports: &mut Imports) {
        let head = Head { annotations: Vec::new(), modifiers: "private void".to_owned(), ..self.head.clone() };
        self.write_test(&head, &self.parameters(), out, imports);
    }

    /// Writes a test without parameters, as briefly as its body allows.
    pub fn write_without_parameters(&self, out: &mut Lines, imports: &mut Imports) {
        if !self.statement.as_ref().is_some_and(|only| self.head.write_short(&self.name, only, out)) {
            self.write_test(&self.head, "", out, imports);
        }
    }

    pub(super) fn write_test(&self, head: &Head, parameters: &str, out: &mut Lines, imports: &mut Imports) {
        head.open(&self.name, parameters, out);
        (self.body)(out, imports);
        out.close("}");
    }
}

impl Row {
    fn values(&self) -> Vec<&str> {
        self.label.iter().chain(&self.cells).map(|cell| &*cell.text).collect()
    }

    /// A generator's values fill their lines. A person's stay whole, since they were laid out to be read.
    fn write(&self, head: &str, tail: &str, out: &mut Lines) {
        let hanging = if head == "{" { " ".to_owned() } else { out.hanging() };
        match self.cells.iter().any(|cell| cell.value.written().is_some()) {
            true => out.list(head, &self.values(), tail, &hanging),
            false => out.wrapped(&format!("{head}{}{tail}", self.values().join(", ")), &hanging),
        }
    }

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

    /// Writes a test of one statement, if its method fits on one line.
    fn write_short(&self, name: &str, statement: &str, out: &mut Lines) -> bool {
        let method = format!("{} {name}(){} {{ {statement} }}", self.modifiers, self.throws);
        let (whole, fits) = (format!("{} {method}", self.annotations.join(" ")), out.fits(&method));
        if out.fits(&whole) {
            out.unwrapped(&whole);
        } else if fits {
            self.annotations.iter().chain([&method]).for_each(|line| out.unwrapped(line));
        }
        fits
    }
}
