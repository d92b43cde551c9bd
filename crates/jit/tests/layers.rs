//! The compiler's folders stand in one order, and only one of them knows Cranelift.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only those before it.
const LAYERS: [&str; 20] = [
    "abi",
    "infer",
    "asm",
    "runtime",
    "emit",
    "python",
    "keys",
    "moves",
    "loops",
    "sweep",
    "hot",
    "invocation",
    "budget",
    "compile",
    "accelerator",
    "standalone",
    "tiers",
    "function",
    "report",
    "lib",
];

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn imports_run_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for file in sources(root.clone()) {
        let top = file.strip_prefix(&root).unwrap().iter().next().unwrap();
        let layer = top.to_str().unwrap().trim_end_matches(".rs");
        let height = LAYERS.iter().position(|&known| known == layer).expect("every layer is listed");
        let text = fs::read_to_string(&file).unwrap();
        assert!(layer == "asm" || !text.contains("cranelift"), "{file:?} knows Cranelift");
        for above in &LAYERS[height + 1..] {
            assert!(!text.contains(&format!("crate::{above}")), "{file:?} imports {above}");
        }
        imports += text.matches("use crate::").count();
    }
    assert!(imports > 100, "the sources were not found");
}
