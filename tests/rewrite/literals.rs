//! Literals are read and printed as javac reads them.

use crate::harness::Case;
use cu2pt::java::literal::{Literal, Primitive};
use fastrand::Rng;
use itertools::Itertools;

const SHOW: &str = "
    static void show(Object value) {
        StringBuilder out = new StringBuilder(value.getClass().getSimpleName()).append('(');
        if (value instanceof String) out.append(java.util.Arrays.toString(((String) value).chars().toArray()));
        else if (value instanceof Character) out.append((int) (Character) value);
        else if (value instanceof Float) out.append(Integer.toUnsignedString(Float.floatToIntBits((Float) value)));
        else if (value instanceof Double) out.append(Long.toUnsignedString(Double.doubleToLongBits((Double) value)));
        else out.append(value);
        System.out.println(out.append(')').toString().replace(\"Integer\", \"Int\").replace(\"Character\", \"Char\"));
    }";

/// Checks that javac gives each expression the type and the bits of its literal.
fn assert_javac_agrees(cases: &[(String, Literal)]) {
    let statements: String = cases.iter().map(|(text, _)| format!("show({text});\n")).collect();
    let source = format!("class Values {{ {SHOW} public static void main(String[] arguments) {{\n{statements}}} }}");
    let printed = Case::of(&[("Values.java", &source)]).run(&["Values"]);
    for ((text, literal), line) in cases.iter().zip_eq(printed.lines()) {
        assert_eq!(format!("{literal:?}"), line, "{text}");
    }
}

fn random_literal(random: &mut Rng) -> Literal {
    let bits = random.u64(..) >> random.choice([0, 0, 20, 40, 56, 63]).unwrap();
    let bits = if random.bool() { bits } else { !bits };
    let unit = |random: &mut Rng| match random.u8(..3) {
        0 => random.u16(..),
        1 => random.u16(..128),
        _ => random.choice(*b"\\u\"'*/\n\r0").unwrap().into(),
    };
    match random.u8(..8) {
        0 => Literal::Byte(bits as i8),
        1 => Literal::Short(bits as i16),
        2 => Literal::Char(unit(random)),
        3 => Literal::Int(bits as i32),
        4 => Literal::Long(bits as i64),
        5 => Literal::Float(Some(bits as u32).filter(|it| !f32::from_bits(*it).is_nan()).unwrap_or(f32::NAN.to_bits())),
        6 => Literal::Double(Some(bits).filter(|it| !f64::from_bits(*it).is_nan()).unwrap_or(f64::NAN.to_bits())),
        _ => Literal::String((0..random.usize(..8)).map(|_| unit(random)).collect()),
    }
}

/// A valid token, in any of the spellings that the language allows.
fn random_token(random: &mut Rng) -> String {
    let (bits, suffix) = if random.bool() { (random.u64(..), "L") } else { (random.u32(..).into(), "") };
    let pieces =
        ["a", "é", "😀", "\\n", "\\\\", "\\\\u", "\\0", "\\47", "\\377", "\\400", "7", "\\u0041", "\\uu00e9", "\\'"];
    match random.u8(..7) {
        0 => format!("0x{bits:X}{suffix}"),
        1 => format!("0_{bits:o}{suffix}"),
        2 => format!("0B{bits:b}{}", suffix.to_lowercase()),
        3 => format!("{}__{}{suffix}", random.u16(1..), random.u8(..)),
        4 => format!(
            "{}.{}e{}{}",
            random.u32(..),
            random.u64(1..),
            random.i8(-20..20),
            random.choice(["", "f", "D"]).unwrap()
        ),
        5 => random.choice(["09.", ".5f", "0f", "1e3", "00", "0D", "'\\177'", "'\"'", "'\\ud800'"]).unwrap().to_owned(),
        _ => format!("\"{}\"", (0..random.usize(..6)).map(|_| random.choice(pieces).unwrap()).join("")),
    }
}

#[test]
fn what_is_printed_compiles_to_the_same_bits() {
    let mut random = Rng::with_seed(1);
    let edges = [i32::MIN, i32::MAX].map(Literal::Int).into_iter().chain([Literal::Double((-0.0f64).to_bits())]);
    let literals = (0..2000).map(|_| random_literal(&mut random)).chain(edges);
    assert_javac_agrees(&literals.map(|literal| (literal.to_string(), literal)).collect_vec());
}

#[test]
fn what_is_read_is_what_javac_reads() {
    let mut random = Rng::with_seed(2);
    let tokens = (0..2000).map(|_| random_token(&mut random));
    let cases = tokens.filter_map(|token| Some((Literal::read(&token)?, token))).map(|(a, b)| (b, a)).collect_vec();
    assert!(cases.len() > 1950, "only {} were read", cases.len());
    assert_javac_agrees(&cases);
}

#[test]
fn casts_and_signs_fold_as_javac_folds_them() {
    use Primitive::{Byte, Char, Double, Float, Int, Long, Short};
    let mut random = Rng::with_seed(3);
    let case = |_| {
        let (literal, to) =
            (random_literal(&mut random), random.choice([Byte, Short, Char, Int, Long, Float, Double])?);
        let cast = format!("({}) ({literal})", format!("{to:?}").to_lowercase());
        let value = literal.cast(to)?;
        Some(if random.bool() { (cast, value) } else { (format!("-({cast})"), value.negated()?) })
    };
    assert_javac_agrees(&(0..2000).filter_map(case).collect_vec());
}

#[test]
fn damaged_tokens_never_panic_and_read_back_when_printed() {
    let mut random = Rng::with_seed(4);
    for _ in 0..200_000 {
        let mut token = random_token(&mut random).chars().collect_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..=token.len());
            let end = token.len().min(at + random.usize(..3));
            token.splice(at..end, random.choice("\\u\"'0_.e+-xLé\n".chars().collect_vec()));
        }
        if let Some(literal @ (Literal::String(_) | Literal::Char(_))) = Literal::read(&String::from_iter(token)) {
            assert_eq!(Literal::read(&literal.to_string()), Some(literal));
        }
    }
}

#[test]
fn escapes_that_javac_decodes_early_are_not_read() {
    for token in
        ["\"\\u0022\"", "\"\\u005cn\"", "'\\u0027'", "\"\\u000a\"", "\"\\1\\u0031\"", "\"\\q\"", "'ab'", "0x1p3"]
    {
        assert_eq!(Literal::read(token), None, "{token}");
    }
}
