//! Any text as ASCII that pdflatex sets with its standard fonts.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{JOINTS, LONG_WORD, printable};

/// TeX holds a whole paragraph in memory.
const LONGEST_PARAGRAPH: usize = 20_000;

/// Each character is followed by its command.
const TEXT: &str = "\\textbackslash ^textasciicircum ~textasciitilde <textless >textgreater |textbar \"textquotedbl \
    `textasciigrave ßss æae ÆAE œoe ŒOE øo ØO łl ŁL ıi ðdh ÐDH þth ÞTH đdj ĐDJ ŋng ŊNG …dots –textendash —textemdash \
    ‘textquoteleft ’textquoteright “textquotedblleft ”textquotedblright „quotedblbase «guillemotleft »guillemotright \
    ¡textexclamdown ¿textquestiondown £pounds €texteuro ¥textyen ¢textcent §S ¶P ©copyright ®textregistered \
    °textdegree •textbullet †dag ¦textbrokenbar ½textonehalf ¼textonequarter ¾textthreequarters";
const MATHS: &str = "→rightarrow ←leftarrow ↔leftrightarrow ↑uparrow ↓downarrow ⇒Rightarrow ⇔Leftrightarrow ∞infty \
    ∅emptyset ≤leq ≥geq ≠neq ≈approx ±pm ×times ÷div ·cdot √surd ∈in ∉notin ∪cup ∩cap ⊂subset ⊆subseteq ∀forall ∃exists \
    ¬neg ∧wedge ∨vee ∑Sigma ∗ast ⟨langle ⟩rangle ✓checkmark ✗times ○circ ☐square αalpha βbeta γgamma δdelta \
    εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho ςvarsigma σsigma τtau υupsilon φphi χchi \
    ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega";
const ACCENTS: &str = "\u{300}` \u{301}' \u{302}^ \u{303}~ \u{304}= \u{306}u \u{307}. \u{308}\" \u{30a}r \u{30b}H \
    \u{30c}v \u{323}d \u{326}textcommabelow \u{327}c \u{328}k \u{331}b";
/// Characters that are drawn just as an ASCII one is.
const ALIKE: &str = "ΑA ΒB ΕE ΖZ ΗH ΙI ΚK ΜM ΝN ΟO ΡP ΤT ΧX οo −- ‐- ′' ⁄/";

fn look_up(table: &'static str, c: char) -> Option<&'static str> {
    table.split(' ').find_map(|entry| entry.strip_prefix(c))
}

pub(super) fn escape(words: &str) -> String {
    let words: Vec<char> = printable(words).nfc().collect();
    let (mut tex, mut word, mut line) = (String::new(), 0, 0);
    for (at, &c) in words.iter().enumerate() {
        (word, line) = (if c == ' ' { 0 } else { word + 1 }, line + 1);
        match c {
            // A second space would be lost, and a second line end would begin a paragraph.
            ' ' if at == 0 || words[at - 1] == ' ' => tex += "\\ ",
            ' ' if line > 100 => (tex, line) = (tex + "\n", 0),
            _ if c == ' ' || c.is_ascii_alphanumeric() => tex.push(c),
            // `--`, `,,` and `''` are ligatures.
            '-' | ',' | '\'' if words.get(at + 1) == Some(&c) => tex.extend([c, '{', '}']),
            _ => tex += &character(c).unwrap_or_else(|| format!("\\codepoint{{{:04X}}}", u32::from(c))),
        }
        if words.get(at + 1).is_some_and(|&next| next != ' ') {
            if JOINTS.contains(&c) && word > 1 {
                (tex, word) = (tex + "\\joint{}", 0);
            } else if word >= LONG_WORD {
                (tex, word) = (tex + "\\lastresort{}", 0);
            }
        }
        if line > 200 {
            (tex, line) = (tex + "{}%\n", 0);
        }
        if at % LONGEST_PARAGRAPH == LONGEST_PARAGRAPH - 1 {
            tex += "\\endgraf{}";
        }
    }
    tex
}

/// `None` where the fonts have nothing for it.
fn character(c: char) -> Option<String> {
    let listed = || {
        let command = look_up(TEXT, c).map(|name| format!("\\{name}{{}}"));
        command.or_else(|| look_up(MATHS, c).map(|name| format!("\\ensuremath{{\\{name}}}")))
    };
    match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => Some(format!("\\{c}")),
        // After the end of a row these would be taken for its options.
        '[' | ']' | '*' => Some(format!("{{{c}}}")),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{fe0f}' | '\u{feff}' => Some(String::new()),
        '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' => Some(format!("\\textsuperscript{{{}}}", c.nfkd().next()?)),
        '₀'..='₉' => Some(format!("\\textsubscript{{{}}}", c.nfkd().next()?)),
        _ if c.is_ascii() => listed().or_else(|| Some(c.to_string())),
        _ => listed().or_else(|| look_up(ALIKE, c).map(String::from)).or_else(|| composed(c)),
    }
}

/// A letter with accents, or a form of other characters such as `ﬁ`.
fn composed(c: char) -> Option<String> {
    let parts: Vec<char> = c.nfkd().collect();
    let add = |tex: String, &part: &char| match is_combining_mark(part) {
        true => Some(format!("\\{}{{{tex}}}", look_up(ACCENTS, part)?)),
        false => Some(tex + &character(part)?),
    };
    (parts != [c]).then(|| parts.iter().try_fold(String::new(), add))?
}
