//! The CU2PT paper's form: `@DataPoints` and one `@Theory`, in a class nested under `Enclosed`.

use super::{GroupText, Head, support};
use crate::java::imports::Imports;
use crate::java::wrap::Lines;

/// Returns the line of each row.
pub fn write(written: &GroupText<'_>, class: &str, out: &mut Lines, imports: &mut Imports) -> Vec<usize> {
    out.line(&support::run_with("org/junit/experimental/theories/Theories", imports));
    out.open(&format!("public static class {class}"));
    // A bare `@Test` adds nothing to a theory, but its timeout applies to each row.
    let mut annotations: Vec<_> = written.head.annotations.iter().filter(|it| it.ends_with(')')).cloned().collect();
    annotations.insert(0, format!("@{}", imports.import("org/junit/experimental/theories/Theory")));
    Head { annotations, ..written.head.clone() }.open(&written.name, "Object[] row", out);
    for (index, column) in written.columns.iter().enumerate() {
        out.line(&format!(
            "{0} {1} = ({0}) row[{2}];",
            column.ty,
            column.name,
            index + usize::from(written.has_labels())
        ));
    }
    (written.body)(out, imports);
    out.close("}");
    out.blank();
    out.line(&format!("@{}", imports.import("org/junit/experimental/theories/DataPoints")));
    out.open("public static Object[][] rows()");
    out.open("return new Object[][]");
    let lines = written.write_rows(None, out);
    out.close("};");
    out.close("}");
    out.close("}");
    lines
}
