//! Test classes in the form that Randoop writes.

/// The tests are numbered from 1, with this many digits.
pub fn class(package: &str, name: &str, digits: usize, bodies: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut tests = String::new();
    for (body, number) in bodies.into_iter().zip(1..) {
        let test = format!("test{number:0digits$}");
        tests += &format!("\n    @Test\n    public void {test}() throws Throwable {{\n        if (debug)\n");
        tests += &format!("            System.out.format(\"%n%s%n\", \"{name}.{test}\");\n");
        tests.extend(body.as_ref().trim().lines().map(|line| format!("        {line}\n")));
        tests += "    }\n";
    }
    format!(
        "package {package};\n\nimport org.junit.FixMethodOrder;\nimport org.junit.Test;\n\
         import org.junit.runners.MethodSorters;\n\n@FixMethodOrder(MethodSorters.NAME_ASCENDING)\n\
         public class {name} {{\n\n    public static boolean debug = false;\n{tests}}}\n"
    )
}

/// `RegressionTest`, which lists this many numbered classes. Surefire's default patterns match only this one.
pub fn suite(package: &str, classes: usize) -> String {
    let listed = Vec::from_iter((0..classes).map(|number| format!("RegressionTest{number}.class"))).join(", ");
    format!(
        "package {package};\n\nimport org.junit.runner.RunWith;\nimport org.junit.runners.Suite;\n\n\
         @RunWith(Suite.class)\n@Suite.SuiteClasses({{ {listed} }})\npublic class RegressionTest {{\n}}\n"
    )
}

/// A body that checks the `int` result of a call.
pub fn checked(call: &str, expected: i32) -> String {
    let value = if expected < 0 { format!("({expected})") } else { expected.to_string() };
    let message = format!("\"'\" + int1 + \"' != '\" + {value} + \"'\"");
    format!("int int1 = {call};\norg.junit.Assert.assertTrue({message}, int1 == {value});")
}

/// A body that expects an exception.
pub fn throwing(statements: &str, exception: &str) -> String {
    format!(
        "try {{\n    {statements}\n    org.junit.Assert.fail(\"Expected exception of type {exception}\");\n}} \
         catch ({exception} e) {{\n    // Expected exception.\n}}"
    )
}
