//! Random test bodies in Randoop's manner, on `probe.World`. Nearly all pass in the world without bugs.

use fastrand::Rng;
use itertools::Itertools;
use xtask::randoop::throwing;

const TEXTS: [&str; 7] = [
    "\"\"",
    "\"hi!\"",
    "\"a,b\"",
    "\"{0}'\\n\"",
    "\"null\"",
    "\"\\u00e9*/\"",
    "\"a text that is long enough to be given a local\"",
];
const REALS: [&str; 6] = ["0.0d", "(-0.0d)", "1.5d", "(double) 0.1f", "(double) 'a'", "Double.POSITIVE_INFINITY"];

struct Body {
    /// Chooses the statements, so equal seeds give clones.
    shape: Rng,
    values: Rng,
    statements: Vec<String>,
    /// Randoop puts most checks at the end.
    checks: Vec<String>,
    ints: Vec<(String, i32)>,
    arrays: Vec<(String, String)>,
    worlds: Vec<(String, i32)>,
    objects: Vec<String>,
    locals: usize,
}

/// Tests of few shapes, many of which start alike.
pub fn random(seed: u64, count: usize) -> Vec<String> {
    let mut random = Rng::with_seed(seed);
    let body = |_| {
        let shapes = random.u64(1..=count as u64 / 3);
        let shape = random.u64(..shapes);
        let mut body = Body {
            shape: Rng::with_seed(seed << 32 | (shape % 8)),
            values: Rng::with_seed(random.u64(..20)),
            statements: Vec::new(),
            checks: Vec::new(),
            ints: Vec::new(),
            arrays: Vec::new(),
            worlds: Vec::new(),
            objects: Vec::new(),
            locals: 0,
        };
        (0..shape % 4).for_each(|_| body.step());
        body.shape = Rng::with_seed(seed << 32 | (shape + 8));
        (0..body.shape.usize(1..6)).for_each(|_| body.step());
        [body.statements, body.checks].concat().join("\n")
    };
    (0..count).map(body).collect()
}

impl Body {
    fn declare(&mut self, ty: &str, value: &str) -> String {
        self.locals += 1;
        let name = format!("obj{}", self.locals);
        self.statements.push(format!("{ty} {name} = {value};"));
        name
    }

    fn check(&mut self, assertion: String) {
        self.checks.push(format!("org.junit.Assert.{assertion};"));
    }

    fn check_identical(&mut self, local: &str, value: &str) {
        self.check(format!("assertTrue(\"'\" + {local} + \"' != '\" + {value} + \"'\", {local} == {value})"));
    }

    fn check_equal(&mut self, local: &str, value: &str) {
        let message = format!("\"'\" + {local} + \"' != '\" + {value} + \"'\"");
        let is_old = self.shape.bool();
        self.check(match is_old {
            true => format!("assertTrue({message}, {local}.equals({value}))"),
            false => format!("assertEquals({message}, {local}, {value})"),
        });
    }

    fn int(&mut self) -> (String, i32) {
        if !self.ints.is_empty() && self.shape.u8(..3) == 0 {
            return self.ints[self.shape.usize(..self.ints.len())].clone();
        }
        let literals = [
            ("0", 0),
            ("(-1)", -1),
            ("(int) (short) 10", 10),
            ("(int) (byte) 200", -56),
            ("(int) '#'", 35),
            ("1000", 1000),
        ];
        let (text, value) = self.values.choice(literals).unwrap();
        (text.to_owned(), value)
    }

    fn object(&mut self) -> String {
        if !self.objects.is_empty() && self.shape.bool() {
            return format!("(java.lang.Object) {}", self.objects[self.shape.usize(..self.objects.len())]);
        }
        let constants =
            ["1000", "1000L", "(-1.0d)", "'x'", "\"hi!\"", "(short) 1", "probe.World.Colour.RED", "int.class"];
        format!("(java.lang.Object) {}", self.values.choice(constants).unwrap())
    }

    fn array(&mut self) -> (String, String) {
        if !self.arrays.is_empty() && self.shape.u8(..3) == 0 {
            return self.arrays[self.shape.usize(..self.arrays.len())].clone();
        }
        let items = (0..self.values.usize(..3)).map(|_| self.values.i32(0..2)).collect_vec();
        let content = format!("new int[] {{ {} }}", items.iter().join(", "));
        let local = if self.shape.u8(..4) == 0 {
            let local = self.declare("int[]", &format!("new int[{}]", items.len()));
            self.statements.extend(items.iter().enumerate().map(|(at, item)| format!("{local}[{at}] = {item};")));
            local
        } else {
            self.declare("int[]", &content)
        };
        self.keep_array(&local, &content);
        (local, content)
    }

    fn keep_array(&mut self, local: &str, content: &str) {
        self.check(format!("assertNotNull({local})"));
        if self.shape.u8(..5) > 0 {
            self.check(format!("assertArrayEquals({local}, {content})"));
        }
        self.arrays.push((local.to_owned(), content.to_owned()));
        self.objects.push(local.to_owned());
    }

    fn world(&mut self) -> usize {
        if self.worlds.is_empty() || self.shape.u8(..4) == 0 {
            let (start, count) = self.int();
            let local = self.declare("probe.World", &format!("new probe.World({start})"));
            self.objects.push(local.clone());
            self.worlds.push((local, count));
        }
        self.shape.usize(..self.worlds.len())
    }

    fn checked_int(&mut self, call: &str, value: i32) {
        let local = self.declare("int", call);
        if self.shape.u8(..6) > 0 {
            self.check_identical(&local, &format!("({value})"));
        }
        if let Some((other, known)) = self.ints.last().cloned().filter(|_| self.shape.bool()) {
            self.check(format!("assert{}({local} == {other})", if known == value { "True" } else { "False" }));
        }
        self.ints.push((local, value));
    }

    fn step(&mut self) {
        match self.shape.u8(..3) {
            0 => self.step_on_values(),
            1 => self.step_on_references(),
            _ => self.step_on_world(),
        }
    }

    fn step_on_values(&mut self) {
        let (int, value) = self.int();
        match self.shape.u8(..8) {
            0 => self.checked_int(&format!("probe.World.number({int})"), value),
            1 => {
                let local = self.declare("long", &format!("probe.World.large((long) {int})"));
                self.check_identical(&local, &format!("({value}L)"));
            }
            2 => {
                let real = self.values.choice(REALS).unwrap();
                let local = self.declare("double", &format!("probe.World.real({real})"));
                self.check_identical(&local, real);
                self.statements.extend(self.shape.bool().then(|| format!("probe.World.take({local});")));
            }
            3 => {
                let flag = self.values.bool().to_string();
                let local = self.declare("boolean", &format!("probe.World.flag({flag})"));
                self.check_identical(&local, &flag);
            }
            4 => {
                let letter = self.values.choice(["'a'", "'\\''", "' '"]).unwrap();
                let local = self.declare("char", &format!("probe.World.letter({letter})"));
                self.check_identical(&local, letter);
                self.statements.push(format!("probe.World.take({local});"));
            }
            5 => {
                let local = self.declare("java.lang.Integer", &format!("probe.World.boxed({int})"));
                match self.shape.u8(..3) {
                    0 => self.check_identical(&local, &format!("({value})")),
                    1 => self.check(format!("assertTrue({local}.equals({value}))")),
                    _ => {}
                }
            }
            6 => {
                let cast = self.shape.choice(["", "(long) ", "(double) ", "(java.lang.Object) ", "(short) "]).unwrap();
                self.statements.push(format!("probe.World.take({cast}{int});"));
            }
            _ => {
                let caught = self.shape.choice(["java.lang.IllegalArgumentException", "java.lang.Throwable"]).unwrap();
                self.statements.push(throwing(&format!("probe.World.refuse({int});"), caught));
            }
        }
    }

    fn step_on_references(&mut self) {
        let text = self.values.choice(TEXTS).unwrap();
        match self.shape.u8(..9) {
            8 => {
                let ty = self.shape.choice(["java.lang.Object", "java.lang.String", "int[]"]).unwrap();
                let [left, right] = [(); 2].map(|()| {
                    let value = if self.values.bool() || ty.ends_with(']') { "null" } else { text };
                    self.declare(ty, value)
                });
                self.statements.push(format!("probe.World.both({left}, {right});"));
            }
            0 => {
                let local = self.declare("java.lang.String", &format!("probe.World.text({text})"));
                self.check_equal(&local, text);
                self.objects.push(local);
            }
            1 => {
                let object = self.object();
                let local = self.declare("java.lang.Object", &format!("probe.World.same({object})"));
                match object
                    .strip_prefix("(java.lang.Object) ")
                    .filter(|it| !it.starts_with("obj") && self.shape.bool())
                {
                    Some(constant) => self.check_equal(&local, constant),
                    None => self.check(format!("assertNotNull({local})")),
                }
                self.objects.push(local);
            }
            2 | 3 => {
                let (array, content) = self.array();
                let local = self.declare("int[]", &format!("probe.World.copy({array})"));
                self.keep_array(&local, &content);
            }
            4 => {
                let (left, right) = (self.object(), self.object());
                self.statements.push(format!("probe.World.pair({left}, {right});"));
            }
            5 => {
                let ty =
                    self.shape.choice(["java.lang.Object", "java.lang.CharSequence", "java.lang.Object[]"]).unwrap();
                let value = if self.values.bool() || ty.ends_with(']') { "null" } else { text };
                let (local, method) = (self.declare(ty, value), self.shape.choice(["take", "spread"]).unwrap());
                self.statements.push(format!("probe.World.{method}({local});"));
            }
            6 => {
                let list = self.declare("java.util.List<java.lang.String>", &format!("probe.World.titles({text})"));
                let title = self.declare("java.lang.String", &format!("{list}.get(0)"));
                if self.shape.bool() {
                    self.check(format!("assertNotNull({title})"));
                }
            }
            _ => {
                let object = self.object();
                let class = self.declare("java.lang.Class<?>", &format!("({object}).getClass()"));
                self.check(format!("assertNotNull({class})"));
            }
        }
    }

    fn step_on_world(&mut self) {
        let index = self.world();
        let (world, count) = self.worlds[index].clone();
        match self.shape.u8(..7) {
            0 | 1 => {
                for _ in 0..if self.shape.bool() { 1 } else { self.values.usize(3..6) } {
                    let amount = self.values.i32(0..3);
                    self.statements.push(format!("{world}.add({amount});"));
                    self.worlds[index].1 += amount;
                }
            }
            2 => self.checked_int(&format!("{world}.getCount()"), count),
            3 => self.checked_int(&format!("{world}.count"), count),
            4 => {
                let local = self.declare("probe.World", &format!("{world}.self()"));
                self.check(format!("assertNotNull({local})"));
                if self.shape.u8(..3) == 0 {
                    let again = self.declare("probe.World", &format!("{local}.self()"));
                    for (left, right) in [(&world, &local), (&again, &world), (&local, &again)] {
                        self.check(format!("assertSame({left}, {right})"));
                    }
                }
                self.objects.push(local.clone());
                self.worlds[index].0 = local;
            }
            5 => {
                let origin = self.declare("probe.World", "probe.World.ORIGIN");
                let local = self.declare("boolean", &format!("{world}.equals((java.lang.Object) {origin})"));
                self.check(format!("assertNotNull({origin})"));
                self.check_identical(&local, "false");
            }
            _ => self.check(format!("assertEquals({world}, {world})")),
        }
    }
}
