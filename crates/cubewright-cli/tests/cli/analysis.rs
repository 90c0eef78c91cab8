use serde_json::json;

use crate::{printed, run};

#[test]
fn inspect_has_the_promised_fields() {
    let found = &run(&["inspect", "U2 D2 F2 B2 R2 L2", "--json"], "").json()[0];
    let fields = ["distance", "left_branching", "right_branching", "local_maximum", "order", "symmetries"];
    assert_eq!(
        fields.map(|field| found[field].clone()),
        [json!(6), json!(0), json!(0), json!(true), json!(2), json!(48)]
    );
    assert_eq!(found["starts_with"], json!(["U2", "R2", "F2", "D2", "L2", "B2"]));
    assert!(printed(&["inspect", "R U"]).contains("ends with       U\n"));
    assert_eq!(run(&["inspect", "R", "--metric", "stm"], "").status, 2);
}

#[test]
fn a_census_is_a_table_json_or_csv() {
    let census = |more: &[&str]| run(&[&["census", "--metric", "qtm", "--depth", "3"], more].concat(), "");
    let rows = census(&["--json"]).json();
    let fields = ["depth", "positions", "classes", "local_maxima", "mean_branching", "growth", "duplicates"];
    assert_eq!(fields.map(|field| rows[1][field].as_f64().unwrap()), [1.0, 12.0, 1.0, 0.0, 11.0, 9.5, 18.0]);
    assert_eq!(
        (&rows[2]["ends_with"][2], &rows[2]["starts_with"][2], &rows[3]["growth"]),
        (&json!(18), &json!(18), &json!(null))
    );
    assert!(census(&[]).stdout.contains("    3      1,068       25"));
    let csv = census(&["--csv"]).stdout;
    assert!(csv.starts_with("depth,positions,classes,classes_with_inversion,ends_with_0,"), "{csv}");
    assert!(csv.lines().nth(3).unwrap().starts_with("2,114,5,5,0,96,18,0,"), "{csv}");
}

#[test]
fn a_census_that_cannot_fit_says_how_much_it_needs() {
    let ran = run(&["census", "--depth", "9", "--memory", "64M"], "");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(ran.stderr.contains("needs about --memory 5."), "{ran:?}");
    assert!(run(&["census", "--group", "<M,U>"], "").stderr.contains("try --metric stm"));
}

#[test]
fn plots_are_svg_and_keep_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    for (command, title) in
        [(&["census", "--group", "<U2,R2>"][..], "&lt;U2,R2&gt; in htm"), (&["estimate"], "Rokicki")]
    {
        printed(&[command, &["--plot", path.to_str().unwrap()]].concat());
        let svg = std::fs::read_to_string(&path).unwrap();
        assert!(svg.starts_with("<svg") && svg.contains(title), "{svg}");
    }
}

#[test]
fn large_counts_are_strings() {
    let rows = run(&["estimate", "--json", "--metric", "qtm", "--depth", "26"], "").json();
    assert_eq!(rows[26]["sequences"], "24125739400851778938985344");
    assert_eq!(rows[4]["bryan"], json!(["0", "8544", "1368", "96", "3"]));
    assert_eq!(run(&["estimate", "--depth", "1000000"], "").status, 1);
}
