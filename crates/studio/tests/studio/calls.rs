use serde_json::{Value, json};
use tilefall_calls::{CALLS, Failure, call_among, studio};
use tilefall_solver::Resources;

use crate::LINE;

fn call(name: &str, arguments: Value) -> Result<Vec<Value>, Failure> {
    let mut results = Vec::new();
    let mut sink = |result: &str| {
        results.push(serde_json::from_str(result).unwrap());
        true
    };
    let (tables, resources) = ([CALLS, studio::CALLS], Resources::default());
    call_among(&tables, name, &arguments.to_string(), &resources, &mut sink).map(|()| results)
}

fn classic(columns: Value) -> Value {
    json!({"game": "mayan", "columns": columns, "height": 7, "vertical": false})
}

fn same(columns: Value) -> Value {
    json!({"game": "same", "columns": columns, "height": 2, "scoring": "n^2", "bonus": 5, "penalty": "none"})
}

/// The last part of the proof.
fn inspect(sketch: Value, moves: &Value) -> Value {
    call("studio.inspect", json!({"sketch": sketch, "moves": moves})).unwrap().pop().unwrap()
}

fn is_verified(proof: &Value) -> bool {
    let puzzle: Value = serde_json::from_str(proof["claims"].as_str().unwrap()).unwrap();
    call("verify", json!({"puzzle": puzzle})).unwrap()[0]["verdict"] == "verified"
}

#[test]
fn proofs_agree_with_an_independent_solver() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/family.jsonl");
    let (cases, mut solved) = (std::fs::read_to_string(path).unwrap(), 0);
    for line in cases.lines().step_by(3) {
        let case: Value = serde_json::from_str(line).unwrap();
        let read = call("studio.read", json!({"lines": [line]})).unwrap();
        let proof = inspect(read[0][0]["sketch"].clone(), &case["moves"]);
        let (figures, expected) = (&proof["figures"], &case["expected"]);
        if expected["shortest"] == -1 {
            assert_eq!(proof["state"], "none", "{line}");
            continue;
        }
        solved += 1;
        assert_eq!(
            (&figures["moves"], &figures["solutions"]),
            (&expected["shortest"], &expected["solutions"])
        );
        for (list, count) in
            [("winning", "winning_first_moves"), ("decoys", "decoys"), ("ideas", "ideas")]
        {
            assert_eq!(figures[count], proof[list].as_array().unwrap().len(), "{list} of {line}");
        }
        let winning = proof["winning"].as_array().unwrap();
        assert!(proof["ideas"].as_array().unwrap().iter().all(|idea| winning.contains(&idea[0])));
        assert!(is_verified(&proof), "{line}");
    }
    assert!(solved > 30);
}

#[test]
fn what_is_no_level_yet_is_an_answer_and_no_error() {
    let inspect = |sketch| inspect(sketch, &json!(4));
    assert_eq!(
        inspect(classic(json!([[1], [1], [1, 0, -1, 2], [], []]))),
        json!({"state": "unfinished", "floating": [[2, 2], [2, 3]], "runs": [[0, 0], [1, 0], [2, 0]], "gaps": []})
    );
    assert_eq!(inspect(classic(json!([[-1], [-1], [-1], [], []]))), json!({"state": "empty"}));
    assert_eq!(
        inspect(classic(json!([[1], [1, 7], [7], [1], []])))["scarce"],
        json!({"color": 7, "blocks": 2})
    );
    assert_eq!(inspect(same(json!([[1], [], [1], []])))["gaps"], json!([1]));
}

#[test]
fn an_impossible_sketch_is_refused() {
    for sketch in [
        classic(json!([[11], [], [], [], []])),
        classic(json!([[1, 2, 1, 2, 1, 2, 1, 2], [], [], [], []])),
        classic(json!(vec![[1]; 11])),
        same(json!([[-1]])),
        same(json!([])),
        json!({"game": "same", "columns": [[1]], "height": u64::MAX, "scoring": "n", "bonus": 0, "penalty": "none"}),
    ] {
        let answer = call("studio.inspect", json!({"sketch": sketch, "moves": 3}));
        assert!(matches!(answer, Err(Failure::Input(_))), "{sketch}");
    }
}

#[test]
fn a_same_game_is_proven_under_its_own_scoring() {
    let proof = inspect(same(json!([[1, 1], [2, 3], [2, 3], [1, 1]])), &json!(1));
    let figures = &proof["figures"];
    assert_eq!(
        (&figures["greedy_score"], &figures["par"]),
        (&json!(4 * 4 + 5), &json!(4 + 4 + 16 + 5))
    );
    assert!(proof["optimal"] == true && proof["clearable"] == true && is_verified(&proof));
}

#[test]
fn a_line_with_a_poor_game_is_kept_and_the_game_of_its_par_is_shown() {
    let line =
        call("certify", json!({"level": {"board": ["RGGR", "RBBR"]}})).unwrap()[0].to_string();
    let sketch = &call("studio.read", json!({"lines": [line]})).unwrap()[0][0]["sketch"];
    let arguments = json!({"sketch": sketch, "claims": line, "moves": 1});
    let proof = &call("studio.inspect", arguments).unwrap()[0];
    assert!(proof["figures"]["score"] == 1000 && proof["figures"]["par"] == 1004);
    assert_eq!(proof["ideas"][0].as_array().unwrap().len(), 3);
}

#[test]
fn each_bad_line_gets_its_own_answer() {
    let (false_line, cut) = (LINE.replace(r#""moves":1"#, r#""moves":2"#), &LINE[..50]);
    let lines = json!([
        LINE,
        cut,
        r#"{"board":["RG","RG"]}"#,
        LINE.replace("solutions", "x"),
        "{},\"a\":1"
    ]);
    let read = call("studio.read", json!({"lines": lines})).unwrap().pop().unwrap();
    let has =
        |field| read.as_array().unwrap().iter().map(|it| !it[field].is_null()).collect::<Vec<_>>();
    assert_eq!(has("isCertificate"), [true, false, false, false, false]);
    assert_eq!(has("sketch"), [true, false, true, true, false]);
    assert_eq!(has("fault"), [false, true, false, true, true]);
    let measured = call("studio.measure", json!({"lines": [false_line, LINE]})).unwrap();
    assert!(measured[0]["fault"].is_string() && measured[1]["figures"]["moves"] == 1);
}

#[test]
fn a_pasted_grid_may_float_and_may_be_of_another_variant() {
    let paste = |text: &str| {
        call("studio.paste", json!({"text": text, "sketch": classic(json!(vec![[0; 0]; 5]))}))
    };
    let twins = paste("Twins\r\n. B . . .\r\nA A X A .\r\n").unwrap();
    assert_eq!(
        twins,
        [json!({"name": "Twins", "sketch": classic(json!([[1], [1, 2], [-1], [1], []]))})]
    );
    assert_eq!(
        paste("....2\r111..\r").unwrap()[0]["sketch"],
        classic(json!([[1], [1], [1], [], [0, 2]]))
    );
    let wide = &paste("..11.1.").unwrap()[0]["sketch"];
    assert!(wide["height"] == 9 && wide["vertical"] == true);
    assert_eq!(paste("11.1.\n\n.22.2\n").unwrap().len(), 2);
    for text in ["", "Dear all,\nhere it is!", "11.1.\n1.1\n", &"1".repeat(11)] {
        assert!(matches!(paste(text), Err(Failure::Input(_))), "{text}");
    }
}
