//! Checks the README and the manual: runs their `console` examples, and follows their links.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{Folder, command};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The README, the changelog and the pages under `docs`, each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let docs = root().join("docs").read_dir().unwrap().map(|page| page.unwrap().path());
    let pages = docs.chain(["README.md", "CHANGELOG.md"].map(|page| root().join(page)));
    let pages = pages.filter(|page| page.extension() == Some("md".as_ref()));
    pages.map(|page| (page.clone(), read(&page))).collect()
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap().replace("\r\n", "\n")
}

/// The language and the content of each fenced block.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// The text outside of the fenced blocks.
fn prose(text: &str) -> String {
    text.split("\n```").step_by(2).collect()
}

/// Whether text is as a page shows it, where `…` stands for anything.
fn matches(shown: &str, text: &str) -> bool {
    let Some((start, shown)) = shown.split_once('…') else { return shown == text };
    let Some(text) = text.strip_prefix(start) else { return false };
    (0..=text.len()).filter_map(|skipped| text.get(skipped..)).any(|rest| matches(shown, rest))
}

/// Both streams, as a terminal shows them, and whether the input was refused.
fn printed(folder: &Folder, line: &str) -> (String, bool) {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = {
        let mut command = command(folder.0.path(), line);
        command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap()
    };
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    (text, !matches!(child.wait().unwrap().code(), Some(0 | 1)))
}

/// Runs a page's examples in order, beside a copy of the example maps. Returns their number.
fn check(page: &Path, text: &str) -> usize {
    let (folder, page) = (Folder::with(&[]), page.display());
    fs::create_dir_all(folder.file("examples/maps")).unwrap();
    for map in root().join("examples/maps").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(map.path(), folder.file("examples/maps").join(map.file_name())).unwrap();
    }
    let consoles = blocks(text).filter(|(language, _)| *language == "console");
    let examples = consoles.flat_map(|(_, block)| block.strip_prefix("$ ").unwrap().split("\n$ "));
    let examples = Vec::from_iter(examples.map(|it| it.split_once('\n').unwrap_or((it, ""))));
    for (index, &(line, shown)) in examples.iter().enumerate() {
        let arguments = ["taut ", "cargo run --release -- "].map(|start| line.strip_prefix(start));
        let is_input = |file| examples[index + 1..].iter().any(|later| later.0.contains(file));
        let (text, is_refused) = match (arguments[0].or(arguments[1]), line.strip_prefix("cat ")) {
            (Some(arguments), _) => printed(&folder, arguments),
            (_, Some(file)) if folder.file(file).exists() => (folder.read(file), false),
            // A file that a page shows before using it.
            (_, Some(file)) if is_input(file) => {
                fs::write(folder.file(file), shown).unwrap();
                continue;
            }
            _ => panic!("{page}: `{line}` cannot be run"),
        };
        // A `…` must not hide an error.
        let is_as_shown =
            matches(shown.trim_end(), text.trim_end()) && is_refused == shown.contains("error: ");
        assert!(is_as_shown, "{page}: `{line}` prints:\n{text}");
    }
    examples.len()
}

#[test]
fn the_examples_print_what_the_pages_show() {
    assert!(pages().iter().map(|(page, text)| check(page, text)).sum::<usize>() > 50);
}

/// Python's tests run every page's `pycon` blocks, and rustdoc the Rust of a page that a crate includes.
#[test]
fn the_walkthroughs_have_only_blocks_that_are_run() {
    for page in ["games", "robots", "gis"] {
        for (language, block) in blocks(&read(&root().join(format!("docs/{page}.md")))) {
            assert!(["console", "pycon", "rust"].contains(&language), "{page}: {block}");
        }
    }
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let crates = root().join("crates").read_dir().unwrap().map(|it| it.unwrap().path());
    let roots = crates.map(|it| it.join("src/lib.rs")).filter(|it| it.exists());
    let roots = String::from_iter(roots.map(|it| read(&it)));
    for (page, _) in pages().iter().filter(|(_, text)| blocks(text).any(|it| it.0 == "rust")) {
        let name = page.file_name().unwrap().display();
        assert!(roots.contains(&format!("/{name}\")]")), "no crate includes {name}");
    }
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|it| it.is_alphanumeric() || "-_ ".contains(*it));
    String::from_iter(kept).to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, text) in pages() {
        let text = prose(&text);
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.contains("://")) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = prose(&read(&target));
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|line| anchor(line.trim_start_matches('#')) == fragment)
            };
            let is_found = target.exists() && (fragment.is_empty() || has_heading());
            assert!(is_found, "{}: {link}", page.display());
        }
    }
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = read(&root().join("README.md"));
    for (page, _) in pages().iter().filter(|(page, _)| !page.ends_with("README.md")) {
        let name = page.file_name().unwrap().display();
        assert!(readme.contains(&format!("{name})")), "{name}");
    }
}

#[test]
fn every_option_is_in_the_manual() {
    let manual = ["command", "formats"].map(|page| root().join(format!("docs/{page}.md")));
    let manual = manual.map(|page| fs::read_to_string(page).unwrap()).concat();
    for name in "path batch matrix reach crowd bench info convert generate".split(' ') {
        let help = Folder::with(&[]).run(&format!("{name} --help")).exits(0).out;
        let options = help.lines().filter_map(|line| line.split_whitespace().next());
        for option in options.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(&format!("`{option}")), "{name} {option}");
        }
    }
}
