//! Names that come from the record of a real run.

use itertools::Itertools;
use xtask::randoop;

use crate::module::Module;

const SHOP: &str = r#"
    public static int format(String pattern, Date date) {
        if (pattern.startsWith("?")) throw new IllegalArgumentException("Illegal pattern character '" + pattern + "'");
        if (pattern.isEmpty()) throw new IllegalArgumentException("The pattern must not be empty");
        return 1;
    }
    public static int take(int from, int count) {
        if (count < 0) throw new IllegalStateException();
        return count;
    }
    public static int split(int first, int second) { throw new IllegalStateException(); }
    public static int join(String left, String right) { return right.length(); }
    public static int encode(Object value) { return ((String) value).length(); }
    public static int parse(String query) { throw new RuntimeException("Could not parse query " + query + ": no"); }
    public static String hide(String text) { return "<" + text; }
    public static String show(String hidden) { return hidden.substring(1); }
    public static Shop find(String name) { return null; }
    public static char letter(String text, int index) { return text.charAt(index); }
    public static int pad(String text, String filler, int width) { return 4; }
    private final Map<String, String> items = new HashMap<>();
    private String owner;
    public int size() { return items.size(); }
    public void put(String key, String item) { items.put(key, item); }
    public String lookup(String key) { return items.get(key); }
    public void setOwner(String name) { owner = name; }
    public String getOwner() { return owner; }
    public Shop() {}
    public Shop(String owner) { this.owner = owner; }
    public int visit(String guest) { throw new IllegalStateException(); }
    public int stock;
    public Shop open() { return this; }
    public int setBit(int bits) { return bits | 1; }
    public int lowBit(int bits) { return bits & 1; }
    public static int scan(String code) { if (code.contains(";")) throw new IllegalArgumentException(); return 0; }
    public int greet() { return owner.length(); }
"#;

fn throwing(call: &str, exception: &str) -> String {
    format!("try {{\n{call};\norg.junit.Assert.fail(\"Expected exception\");\n}} catch ({exception} e) {{\n}}")
}

#[test]
fn names_state_the_cause_that_the_run_shows_and_no_other() {
    let refusal = |call: &str, exception: &str| throwing(&format!("shop.Shop.{call}"), exception);
    let round_trip = "String str0 = shop.Shop.hide(\"abc\");\nString str1 = shop.Shop.show(str0);\n\
        org.junit.Assert.assertEquals(\"abc\", str1);";
    let on_shop = |steps: &str| format!("shop.Shop shop0 = new shop.Shop();\n{steps}");
    let mut cases = vec![
        (refusal("take(-1, -2)", "IllegalStateException"), "takeRejectsNegativeCount"),
        (randoop::checked("shop.Shop.take(-1, 7)", 7), "takeReturnsGivenCount"),
        (refusal("split(-1, 100)", "IllegalStateException"), "splitWithNegativeFirstThrowsIllegalStateException"),
        (refusal("join(null, null)", "NullPointerException"), "joinThrowsForNullRight"),
        (randoop::checked("shop.Shop.join(null, \"abc\")", 3), "joinWithNullLeftReturnsThree"),
        (refusal("encode((Object) 100L)", "ClassCastException"), "encodeRejectsLongArgument"),
        (refusal("parse(\"hello\")", "RuntimeException"), "parseRejectsInvalidQuery"),
        (refusal("find(\"a\").size()", "NullPointerException"), "findReturnsNull"),
        (round_trip.to_owned(), "showReversesHide"),
        (refusal("letter(\"ab\", 9)", "StringIndexOutOfBoundsException"), "letterRejectsIndexBeyondLength"),
        // Nothing shows that the blank filler or the negative width matters, so neither follows the outcome.
        (randoop::checked("shop.Shop.pad(\"ab\", \" \", -3)", 4), "padWithBlankFillerAndNegativeWidthReturnsFour"),
        (
            on_shop("String str0 = shop0.getOwner();\norg.junit.Assert.assertNull(str0);"),
            "getOwnerReturnsNullByDefault",
        ),
        (on_shop(&throwing("shop0.greet()", "NullPointerException")), "greetThrowsWhenOwnerIsNull"),
        (
            on_shop("shop0.put(\"a\", \"b\");\nString str0 = shop0.lookup(\"c\");\norg.junit.Assert.assertNull(str0);"),
            "lookupReturnsNullForUnknownKey",
        ),
        // Either null may be at fault.
        (
            throwing("new shop.Shop(null).visit(null)", "IllegalStateException"),
            "visitWithNullOwnerAndNullGuestThrowsIllegalStateException",
        ),
        (randoop::checked("shop.Shop.scan(\"a.b\")", 0), "scanReturnsZero"),
        (refusal("scan(\"a.b;\")", "IllegalArgumentException"), "scanRejectsCodeContainingSemicolon"),
        // The class file shows that `setBit` changes nothing.
        (
            on_shop(&format!("shop0.setBit(2);\n{}", randoop::checked("shop0.lowBit(3)", 1))),
            "lowBitWithBitsThreeReturnsOne",
        ),
        // It is the test that stores the 100.
        (
            on_shop(&format!(
                "shop.Shop shop1 = shop0.open();\nshop1.stock = 100;\n{}",
                randoop::checked("shop1.stock", 100)
            )),
            "openOnNewShopReturnsExpectedShop",
        ),
    ];
    // One shape and one exception, but two causes. The null is neither.
    for row in 0..30 {
        let format = |pattern: &str| refusal(&format!("format(\"{pattern}\", null)"), "IllegalArgumentException");
        cases.push((format(&format!("?{row}")), "formatRejectsIllegalPatternCharacter"));
        cases.extend((row == 0).then(|| (format(""), "formatRejectsEmptyPattern")));
    }
    let module = Module::with_shop(SHOP);
    let class = randoop::class("shop", "RegressionTest0", 3, cases.iter().map(|(body, _)| body.clone()));
    let done =
        module.write_test("RegressionTest0", class).write_test("RegressionTest", randoop::suite("shop", 1)).run();
    let names = done.assert_all_free().report.tests.iter().map(|test| &*test.now.method).collect_vec();
    assert_eq!(names, cases.iter().map(|(_, name)| *name).collect_vec());
}
