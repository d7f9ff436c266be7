use demur_calls::path::{in_project, is_code, is_prose, relative, resolve};

#[test]
fn paths_resolve_lexically() {
    for (path, cwd, resolved) in [
        ("./src//a.rs", Some("/shop/"), "/shop/src/a.rs"),
        ("../../../a.rs", Some("/shop"), "/a.rs"),
        ("/etc/../a.rs", Some("/shop"), "/a.rs"),
        ("src/../../a.rs", None, "../a.rs"),
        ("src/..", None, "."),
        ("~/a.rs", Some("/Users/dev/shop"), "/Users/dev/a.rs"),
        ("~/a.rs", Some("/srv"), "~/a.rs"),
        (r"..\lib\a.rs", Some(r"c:\shop\src"), "C:/shop/lib/a.rs"),
        (r"\\?\D:\..\a.rs", Some(r"C:\shop"), "D:/a.rs"),
        ("/c/shop/a.rs", Some(r"C:\shop"), "C:/shop/a.rs"),
        ("file:///c%3A/my%20shop/a.rs", None, "C:/my shop/a.rs"),
        ("file:///shop/caf%C3%A9%2520.rs", None, "/shop/café%20.rs"),
        ("100%20.rs", None, "100%20.rs"),
    ] {
        assert_eq!(resolve(path, cwd), resolved, "{path}");
    }
}

#[test]
fn a_project_is_its_folder_and_no_neighbour() {
    assert_eq!(
        [relative("/shop/a.rs", Some("/shop/")), relative("/shop2/a.rs", Some("/shop"))],
        ["a.rs", "/shop2/a.rs"]
    );
    for (path, cwd, inside) in [
        ("/shop/a.rs", Some("/shop"), true),
        ("/shop2/a.rs", Some("/shop"), false),
        ("/shop/.git/index.lock", Some("/shop"), false),
        ("C:/Shop/a.rs", Some(r"c:\shop"), true),
        ("/tmpl/a.rs", None, true),
        ("/private/var/folders/x/a.rs", None, false),
        ("C:/Users/dev/AppData/Local/Temp/a.rs", None, false),
    ] {
        assert_eq!(in_project(path, cwd), inside, "{path}");
    }
}

#[test]
fn docs_and_tracking_files_are_not_code() {
    assert!(is_prose("docs/A.MD") && !is_prose("md") && !is_prose("a.md/b.rs"));
    assert!(!is_prose("lib/CMakeLists.txt") && !is_prose("requirements-dev.txt") && is_prose("requirements.md"));
    for path in [
        "src/a.rs",
        "Makefile",
        "CMakeLists.txt",
        "package.json",
        "docs/conf.py",
        "src/tasks.rs",
        "/a/.claude/worktrees/b/c.json",
    ] {
        assert!(is_code(path), "{path}");
    }
    for path in ["README.md", "LICENSE", ".gitignore", "sprint-status.yaml", ".claude/settings.json", "logo.png"] {
        assert!(!is_code(path), "{path}");
    }
}
