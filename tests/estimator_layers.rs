//! The estimator's folders import in one direction, and no files import each other in a circle.

use std::collections::BTreeMap;

use regex::Regex;
use walkdir::WalkDir;

/// Each may import only from those before it.
const FLOW: [&str; 10] =
    ["math", "timeline", "network", "matching", "evidence", "weighing", "answer", "combined", "paper", "advice"];

/// By module path below `dating`, the modules that it imports from.
type Imports = BTreeMap<String, Vec<String>>;

fn imports_of(module: &str, source: &str) -> Vec<String> {
    let source = source.split("#[cfg(test)]").next().unwrap();
    let parent = module.rsplit_once("::").map_or(String::new(), |(parent, _)| format!("{parent}::"));
    let paths = Regex::new(r"(crate::dating::|super::)((?:[a-z_]+::)*[a-z_]+)::").unwrap();
    paths
        .captures_iter(source)
        .map(|it| if &it[1] == "super::" { format!("{parent}{}", &it[2]) } else { it[2].into() })
        .collect()
}

fn breaches(imports: &Imports) -> Vec<String> {
    let step = |module: &str| FLOW.iter().position(|folder| module.split("::").next() == Some(folder));
    let mut found = Vec::new();
    for (module, own) in imports {
        found.extend(
            own.iter().filter(|other| step(other) > step(module)).map(|other| format!("{module} uses {other}")),
        );
        let (mut reached, mut next) = (own.clone(), 0);
        while let Some(other) = reached.get(next).cloned() {
            let further: Vec<_> =
                imports.get(&other).into_iter().flatten().filter(|it| !reached.contains(it)).cloned().collect();
            reached.extend(further);
            next += 1;
        }
        found.extend(reached.contains(module).then(|| format!("{module} is in a cycle")));
    }
    found
}

#[test]
fn the_estimator_flows_one_way() {
    let files = WalkDir::new("src/dating").into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: std::path::PathBuf| {
        let module =
            path.strip_prefix("src/dating").unwrap().with_extension("").to_str().unwrap().replace(['/', '\\'], "::");
        let imports = imports_of(&module, &std::fs::read_to_string(&path).unwrap());
        (module, imports)
    };
    let imports: Imports = files.filter(|path| path.is_file() && !path.ends_with("mod.rs")).map(read).collect();
    assert!(imports["combined::run"].contains(&"combined::fitted".into()));
    assert_eq!(breaches(&imports), [""; 0]);
}

#[test]
fn breaches_are_noticed() {
    let file = |module: &str, source| (module.to_owned(), imports_of(module, source));
    let imports = [
        file("timeline::a", "use super::b::X;"),
        file("timeline::b", "use super::a::Y; use crate::dating::answer::Z;"),
    ];
    assert_eq!(
        breaches(&imports.into()),
        ["timeline::a is in a cycle", "timeline::b uses answer", "timeline::b is in a cycle"]
    );
}
