//! The generator. A program's `main` loops long enough for sites to elect, miss and be demoted,
//! changes types, classes and globals on the way, and returns a log of values and errors.

const PRELUDE: &str = "
log = []
g = 3
def tame(v):
    if isinstance(v, int): return v % 2**130 if abs(v) > 2**200 else v
    if isinstance(v, (str, list, tuple)): return v[:4] if len(repr(v)) < 60 else 0
    return v if v == v else 0.5
def note(v):
    log.append(repr(v))
    return v
class A:
    k = 2
    def __init__(self, x, y=1): self.x = x; self.y = y
    def m(self, v): return v
    @property
    def p(self): return self.y
    def __repr__(self): return type(self).__name__
class B(A):
    def __init__(self, x): self.y = x; self.x = 2.5
    def m(self, v): return super().m(self.x)
    def __add__(self, v): return v
    def __rmul__(self, v): return NotImplemented if v == 2 else self.y
    def __lt__(self, v): return self.y
    def __bool__(self): return self.x != 1
class S:
    __slots__ = 'x', 'y'
    def __init__(self, x): self.x = x
    def m(self, v): return 7
    def __repr__(self): return 'S'
def f(u, v=2, *, w=5): return v if u else w
def gen(u):
    yield u
    yield from (1, 2.5)
";

const VARIABLES: &[&str] = &["a", "b", "c", "d"];
const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "7",
    "(-5)",
    "255",
    "140737488355327",
    "(-140737488355328)",
    "2**64",
    "0.5",
    "(-1.5)",
    "3.0",
    "1e300",
    "True",
];
const OTHERS: &[&str] = &["'ab'", "'é'", "''", "None", "(1, 2)", "[3, 4.5]", "B(2)", "A(1, y=b)"];

/// `e` stands for an expression, `v` for a variable, and `n` for a small count.
const EXPRESSIONS: &[&str] = &[
    "($e + $e)",
    "($e + $e)",
    "($e - $e)",
    "($e - $e)",
    "($e * $f)",
    "($f * $e)",
    "($e / $e)",
    "($e // $e)",
    "($e % 7)",
    "($e // 3)",
    "($f % $e)",
    "($e & $e)",
    "($e | $e)",
    "($e ^ $e)",
    "($e << $n * 20)",
    "($e >> $n)",
    "($f ** $n)",
    "(-$e)",
    "(not $e)",
    "($e < $e)",
    "($e <= $e < $e)",
    "($e == $e)",
    "($e != $e)",
    "($e >= $e)",
    "($e is None)",
    "($e and $e)",
    "($e or $e)",
    "($e if $e else $e)",
    "($v := tame($e))",
    "o.x",
    "o.y",
    "o.p",
    "o.k",
    "o.m($e)",
    "f($e)",
    "f($e, w=$e)",
    "f(v=$e, u=$e)",
    "items[$n]",
    "items[-$n]",
    "table[$n]",
    "table.get($n, $e)",
    "($n in table)",
    "($e, $e)",
    "[$e]",
    "len($v)",
    "abs($e)",
    "min($e, $e)",
    "max($e, $e)",
    "isinstance($e, int)",
    "type($e).__name__",
    "f'{$v}'",
    "g",
    "i",
    "(lambda: d)()",
    "[q for q in gen($e)][$n]",
    "sum(q for q in range($n, 5))",
    "note($e)",
];

/// `b` stands for a block.
const STATEMENTS: &[&str] = &[
    "$v = tame($e)",
    "$v = tame($e)",
    "$v = $f * 0.5 + $f",
    "$v += $n",
    "$v -= $f",
    "$v, $v = $v, $v",
    "$v, $v = tame($e), tame($e)",
    "note($e)",
    "o.x = tame($e)",
    "o.y = tame($e)",
    "o = objects[i % 4]",
    "items[$n] = tame($e)",
    "items[$n] += 1",
    "table[$n] = tame($e)",
    "table.pop($n, 0)",
    "g = tame($e)",
    "$v, *_ = gen($v)",
    "if i == 20: A.k = $v",
    "if i == 25: B.m = A.m",
    "if i == 12: del $v",
    "if i % 9 == 0: continue",
    "if $e:$b",
    "if $e < $e:$b\nelse:$b",
    "for $v in range($n):$b",
    "for $v in gen($e):$b",
    "for $v, $v in list(table.items()):$b",
    "try:$b\nexcept TypeError:$b",
    "try:$b\nfinally:\n note(i)",
];

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % bound
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn expand(&mut self, template: &str, depth: usize) -> String {
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for (hole, rest) in pieces.map(|piece| piece.split_at(1)) {
            text += &match hole {
                "e" => self.expression(depth),
                "v" => self.pick(VARIABLES).to_owned(),
                "n" => self.below(4).to_string(),
                // A factor that cannot make a sequence huge.
                "f" => self.pick(&["2", "3", "0.5", "(-1.5)", "x", "y", "x"]).to_owned(),
                _ => (0..=self.below(2))
                    .map(|_| format!("\n{}", self.statement(depth - 1)).replace('\n', "\n "))
                    .collect(),
            };
            text += rest;
        }
        text
    }

    fn expression(&mut self, depth: usize) -> String {
        let template = match self.below(12) {
            0..6 if depth > 0 => return self.grow(EXPRESSIONS, depth - 1),
            0..9 => VARIABLES,
            9 if self.below(3) == 0 => OTHERS,
            _ => NUMBERS,
        };
        self.pick(template).to_owned()
    }

    fn grow(&mut self, templates: &[&'static str], depth: usize) -> String {
        let template = self.pick(templates);
        // An assignment expression may not be part of a comprehension's iterable.
        self.expand(template, if template.contains(" for q ") { 0 } else { depth })
    }

    fn statement(&mut self, depth: usize) -> String {
        let simple = STATEMENTS.iter().position(|statement| statement.contains("$b")).unwrap();
        self.grow(if depth > 1 { STATEMENTS } else { &STATEMENTS[..simple] }, depth)
    }
}

pub fn generate(seed: u64) -> String {
    let mut random = Random(seed);
    let mut text = format!(
        "{PRELUDE}def main():\n global g\n objects = [A(1), B(3), S(4), A(0.5, 2)]\n o, items, table = objects[0], [1, 2.5, 3], {{1: 2}}\n"
    );
    text += " for i in range(40):\n  x, y = i * 0.25, i % 5\n  if i % 8 == 0:\n";
    VARIABLES.iter().for_each(|name| {
        text += &format!("   {name} = {} if i < 24 else {}\n", random.pick(NUMBERS), random.pick(NUMBERS))
    });
    for _ in 0..8 {
        let statement = random.statement(3).replace('\n', "\n   ");
        text += &format!("  try:\n   {statement}\n  except Exception as error:\n   log.append(type(error).__name__)\n");
    }
    text + "  try: note((a, b, c, d))\n  except NameError: pass\n return log\n"
}
