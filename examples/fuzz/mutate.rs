//! Damage to a program's text.

use crate::random::Random;

const MAX_EXCERPT_LINES: usize = 50;
const MAX_INPUT_BYTES: usize = 200_000;

/// Pieces that no test program is likely to hold.
const ODDITIES: &str = "\0 \t \r \r\n \x0c \u{feff} \u{2028} é İ 𝒳 \u{301} \\ \\\n \" ' \"\"\" ` ( ) [ ] { } # ; : , . ... @ $ ${ \
    * ** \\u{d800} \\ud800 \\x \\N{ \\U00110000 0 -1 -0.0 0x 1e 1e999 1_ 255 65536 4194303 2147483648 4294967295 \
    140737488355328 9223372036854775807 -9223372036854775808 340282366920938463463374607431768211456";

/// Some lines of a program, from one that is not indented up to another.
pub fn excerpt<'a>(random: &mut Random, program: &'a str) -> &'a str {
    let is_outermost =
        |&offset: &usize| program[offset..].starts_with(|first: char| first.is_alphabetic() || first == '(');
    let mut starts = vec![0];
    starts.extend(program.match_indices('\n').map(|(at, _)| at + 1).filter(is_outermost));
    // The first lines define what the later ones use.
    let first = if random.one_in(2) { 0 } else { random.below(starts.len()) };
    let end = starts.get(first + 1 + random.below(MAX_EXCERPT_LINES));
    &program[starts[first]..end.copied().unwrap_or(program.len())]
}

/// Tokens of one class can often stand for one another.
fn class(byte: u8) -> u8 {
    match byte {
        b'0'..=b'9' => b'0',
        b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.. => b'a',
        b'+' | b'-' | b'*' | b'/' | b'%' | b'<' | b'>' | b'=' | b'&' | b'|' | b'^' | b'!' => b'+',
        _ => byte,
    }
}

fn split(text: &str) -> Vec<&[u8]> {
    text.as_bytes().chunk_by(|&a, &b| class(a) == class(b) && b"0a+ ".contains(&class(a))).collect()
}

/// Replaces, removes, repeats and borrows tokens. The result need not be UTF-8.
pub fn tokens(random: &mut Random, text: &str, donor: &str) -> Vec<u8> {
    let (mut tokens, donor) = (split(text), [split(donor), split(text), vec![b"\n"]].concat());
    let oddities: Vec<_> = ODDITIES.split(' ').map(str::as_bytes).chain([&b"\xff"[..], b"\xed\xa0\x80"]).collect();
    let is_line_start = |tokens: &[&[u8]], at: usize| at == 0 || tokens[at - 1] == b"\n";
    let line_around = |tokens: &[&[u8]], at: usize| {
        let end = (at + 1..tokens.len()).find(|&end| is_line_start(tokens, end)).unwrap_or(tokens.len());
        (0..=at).rfind(|&start| is_line_start(tokens, start)).unwrap_or(0)..end
    };
    for _ in 0..=random.below(4) {
        let (at, from) = (random.below(tokens.len()), random.below(donor.len()));
        let Some(&token) = tokens.get(at) else { break };
        let run = at..tokens.len().min(at + 1 + random.below(6));
        let (replaced, replacement) = match random.below(16) {
            0..6 => {
                let pool = if class(token[0]) == b'0' { &oddities } else { &donor };
                let alike: Vec<_> = pool.iter().filter(|other| class(other[0]) == class(token[0])).collect();
                (at..at + 1, Vec::from_iter(random.pick_any(&alike).map(|other| **other)))
            }
            6 => (run, Vec::new()),
            7 => (line_around(&tokens, at), Vec::new()),
            8 | 9 => (at..at + random.below(2), vec![*random.pick(&oddities)]),
            10 => (run, donor[from..donor.len().min(from + random.below(12))].to_vec()),
            11..14 => {
                let start = line_around(&tokens, at).start;
                (start..start, donor[line_around(&donor, from)].to_vec())
            }
            14 => (at..at, tokens[run].repeat(*random.pick(&[1, 2, 30, 300, 7000]))),
            _ => (at..tokens.len(), Vec::new()),
        };
        tokens.splice(replaced, replacement);
    }
    let mut bytes = tokens.concat();
    bytes.truncate(MAX_INPUT_BYTES);
    bytes
}

/// Changes whole lines of assembly, so that it is still likely to reach the verifier.
pub fn instructions(random: &mut Random, text: &str) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    let first_word = |line: &str| line.split_whitespace().next().unwrap_or_default().to_owned();
    let is_code = |word: &str| word.starts_with(char::is_uppercase) || ["within", "outside"].contains(&word);
    let code: Vec<_> = (0..lines.len()).filter(|&at| is_code(&first_word(lines[at]))).collect();
    for _ in (0..=random.below(3)).filter(|_| !code.is_empty()) {
        let index = random.below(code.len());
        let (at, near) = (code[index], code[(index + 1 + random.below(8)) % code.len()]);
        match random.below(8) {
            0 => lines[at] = "",
            1 => lines[at] = lines[near],
            2 | 3 => lines.swap(at, near),
            _ => {
                let group =
                    |line: &str| first_word(line).replace("LoadGlobal", "Constant").replace("LoadLocal", "Constant");
                let alike: Vec<_> = code.iter().filter(|&&other| group(lines[other]) == group(lines[at])).collect();
                lines[at] = lines[**random.pick(&alike)];
            }
        }
    }
    lines.join("\n")
}
