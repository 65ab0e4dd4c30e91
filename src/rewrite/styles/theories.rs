//! The CU2PT paper's form: `@DataPoints` and one `@Theory`, in a class nested under `Enclosed`.

use super::{Head, Sheet, support};
use crate::java::imports::Imports;
use crate::java::wrap::Lines;

/// Returns the line of each row.
pub fn write(sheet: &Sheet<'_>, class: &str, out: &mut Lines, imports: &mut Imports) -> Vec<usize> {
    out.line(&support::run_with("org/junit/experimental/theories/Theories", imports));
    out.open(&format!("public static class {class}"));
    // A bare `@Test` adds nothing to a theory, but its timeout applies to each row.
    let mut annotations: Vec<_> = sheet.head.annotations.iter().filter(|it| it.ends_with(')')).cloned().collect();
    annotations.insert(0, format!("@{}", imports.import("org/junit/experimental/theories/Theory")));
    Head { annotations, ..sheet.head.clone() }.open(&sheet.name, "Object[] row", out);
    for (index, column) in sheet.columns.iter().enumerate() {
        out.line(&format!(
            "{0} {1} = ({0}) row[{2}];",
            column.ty,
            column.name,
            index + usize::from(sheet.has_labels())
        ));
    }
    (sheet.body)(out, imports);
    out.close("}");
    out.blank();
    out.line(&format!("@{}", imports.import("org/junit/experimental/theories/DataPoints")));
    out.open("public static Object[][] rows()");
    out.open("return new Object[][]");
    let lines = sheet.write_rows(None, out);
    out.close("};");
    out.close("}");
    out.close("}");
    lines
}
