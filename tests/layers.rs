//! Each folder of `src` imports only from those below it in `docs/architecture.md`.

use std::fs;
use std::path::Path;

const ARCHITECTURE: &str = include_str!("../docs/architecture.md");

fn sources(folder: &Path) -> String {
    let read = |entry: std::io::Result<fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => sources(&path),
        path if path.extension().is_some_and(|it| it == "bin") => String::new(),
        path => fs::read_to_string(path).unwrap(),
    };
    fs::read_dir(folder).unwrap().map(read).collect()
}

#[test]
fn no_folder_imports_from_one_above_it() {
    let rows = ARCHITECTURE.lines().skip_while(|line| !line.starts_with("| Folder")).skip(2);
    let layers: Vec<&str> = rows.map_while(|row| row.split('`').nth(1)).collect();
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders =
        fs::read_dir(&src).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count() - 2, "every folder but `bin` and `fuzz` is listed");
    for (index, layer) in layers.iter().enumerate() {
        let source = sources(&src.join(layer));
        for path in source.split("crate::").skip(1) {
            let imported = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(layers[index..].contains(&imported), "{layer} imports `{imported}`");
        }
    }
}
