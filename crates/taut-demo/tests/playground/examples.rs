use crate::user::User;

#[test]
fn it_opens_on_an_example_and_says_what_to_try() {
    assert!(User::new().sees("Drag a letter"));
}

#[test]
fn each_example_of_one_agent_has_a_path() {
    let mut user = User::new();
    for name in [
        "Keys and doors",
        "Roads and marshes",
        "Stairs and a lift",
        "A comfortable distance",
        "A walk in town",
        "A trap for A*",
        "A turn on hexagons",
        "A wide cart",
        "Letters",
    ] {
        user.example(name);
        user.window.run();
        assert!(user.sees(name) && user.playground().path().is_some(), "{name}");
    }
}

#[test]
fn what_the_examples_suggest_changes_their_paths() {
    for (name, control) in [
        ("Keys and doors", "Ignores red"),
        ("Stairs and a lift", "Ignores stairs"),
        ("A wide cart", "Fewest turns"),
    ] {
        let mut user = User::new();
        user.example(name);
        user.window.run();
        let before = user.playground().path();
        user.choose(control);
        assert!(user.playground().path().is_some_and(|path| Some(path) != before), "{name}");
    }
}

#[test]
fn a_map_in_degrees_is_measured_in_metres() {
    let mut user = User::new();
    user.example("A walk in town");
    user.window.run();
    assert!(user.reads("Length").ends_with(" m") && (275.0..400.0).contains(&user.length()));
}
