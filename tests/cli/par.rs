//! `optimize`, and generated boards that carry a par.

use tilefall::Resources;
use tilefall::model::same::Penalty;
use tilefall::model::{Certificate, SameCertificate};
use tilefall::solve::same::par;

use crate::support::{Sandbox, rows};

/// A set with one board of each size and number of colours.
fn boards(sandbox: &Sandbox, shapes: &[(&str, usize)]) -> String {
    let generate = |(size, colors): &(&str, usize)| {
        sandbox.ok(&format!("generate same --size {size} --colors {colors} --count 1 --seed 8"), "")
    };
    shapes.iter().map(generate).collect()
}

fn verified(sandbox: &Sandbox, set: &str) -> Vec<SameCertificate> {
    sandbox.ok("verify", set);
    let same = |line: &str| match line.parse().unwrap() {
        Certificate::Same(same) => same,
        Certificate::Mayan(_) => panic!("not Same Game"),
    };
    set.lines().map(same).collect()
}

#[test]
fn work_gives_the_same_bytes_under_any_resources() {
    let sandbox = Sandbox::new();
    let input = boards(&sandbox, &[("15x15", 5), ("20x8", 3), ("5x5", 3)]);
    let run = |limits| sandbox.ok(&format!("optimize --work 200000 --seed 3 {limits}"), &*input);
    let set = run("--threads 1");
    assert_eq!(set, run("--threads 2 --memory 64"));
    assert_eq!(set, run("--threads 5 --backend portable"));
    let optimal: Vec<_> = verified(&sandbox, &set).iter().map(|found| found.optimal).collect();
    assert_eq!(optimal, [None, None, Some(true)]);
}

#[test]
fn timed_runs_verify_under_every_penalty() {
    let sandbox = Sandbox::new();
    let input = boards(&sandbox, &[("12x12", 8), ("6x5", 4), ("5x6", 4)]);
    for (name, &penalty) in ["none", "per-color", "total"].iter().zip(Penalty::ALL) {
        let set =
            sandbox.ok(&format!("optimize --seconds 0.05 --seed 1 --penalty {name}"), &*input);
        let found = verified(&sandbox, &set);
        assert_eq!(found.len(), 3);
        assert!(found.iter().all(|found| found.scoring.penalty == penalty));
    }
}

#[test]
fn exact_proves_a_larger_board_or_exits_3() {
    let sandbox = Sandbox::new();
    let found =
        verified(&sandbox, &sandbox.ok("optimize --exact", boards(&sandbox, &[("7x6", 4)])));
    assert!(found[0].optimal == Some(true) && found[0].clearable.is_some());

    let large = boards(&sandbox, &[("15x15", 5)]);
    for limit in ["--work 1000", "--memory 1", "--seconds 0.01", "--time-limit 0.3"] {
        sandbox.run(&format!("optimize --exact {limit} -o set"), &*large).expect(3, "set.partial");
        assert!(!sandbox.path("set").exists());
        assert_eq!(verified(&sandbox, &sandbox.read("set.partial"))[0].optimal, None);
    }
}

#[test]
fn bad_requests_exit_2() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("optimize --work 0", "--work"),
        ("optimize --seconds 0", "positive"),
        ("optimize --work 5 --seconds 1", "cannot be used with"),
        ("optimize --penalty some", "per-color"),
        ("optimize no-such-file", "no-such-file"),
        ("generate same --count 1 --par 0", "par"),
        ("generate same --count 1 --gap 9..1", "--gap"),
    ] {
        sandbox.run(arguments, "RR\n").expect(2, cause);
    }
    sandbox.run("optimize", "RR\nR\n").expect(2, "<stdin>:2");
}

#[test]
fn generated_boards_carry_their_par() {
    let (sandbox, command) = (Sandbox::new(), "generate same --count 4 --seed 1 --size 10x8");
    let plain = sandbox.ok(command, "");
    assert!(!plain.contains("par\"") && !plain.contains("gap"));
    let with_par = verified(&sandbox, &sandbox.ok(&format!("{command} --par 5000"), ""));
    for (plain, found) in verified(&sandbox, &plain).iter().zip(&with_par) {
        assert_eq!(plain.board, found.board);
        assert_eq!(
            found.score,
            par(&found.board, 5000, Default::default(), &Resources::default()).unwrap().score
        );
        assert!(found.origin.as_json().contains(r#""par":5000"#));
    }
}

#[test]
fn par_is_the_best_known_score_under_the_lines_own_rules() {
    let sandbox = Sandbox::new();
    let order = "generate same --seed 1 --size 12x10 --colors 5 --penalty total --count 3";
    let column = |arguments: &str, set: &str, name: &str| -> Vec<i64> {
        let report = rows(&sandbox.ok(&format!("report {arguments}"), set), b',');
        report.iter().map(|row| row[name].parse().unwrap()).collect()
    };
    let [greedy, searched] =
        ["", "--par 5000"].map(|par| sandbox.ok(&format!("{order} {par}"), ""));
    let (least, best) = (column("", &greedy, "score"), column("", &searched, "score"));
    assert!(least.iter().zip(&best).all(|(least, best)| least < best));
    let usual = column("", &greedy, "par");
    assert!(least.iter().zip(&usual).all(|(least, usual)| least < usual));
    let better = usual.iter().zip(&best).map(|(usual, best)| *usual.max(best));
    assert!(better.eq(column("--par 5000", &greedy, "par")));
    assert_eq!(column("--par 1", &searched, "par"), best);
    let gaps: Vec<_> = best.iter().zip(&least).map(|(best, least)| best - least).collect();
    assert_eq!(column("", &searched, "par_gap"), gaps);
    assert_eq!(column("", &searched, "level"), [1, 2, 3]);
    let chosen =
        sandbox.ok(&format!("select --where par={} --where penalty=total", best[1]), &*searched);
    assert_eq!(chosen.trim_end(), searched.lines().nth(1).unwrap());
}

#[test]
fn the_gap_selects_clearable_boards() {
    let sandbox = Sandbox::new();
    let command = "generate same --count 5 --seed 1 --size 8x8 --colors 4 --clearable --par 3000 --gap 1100..1200";
    let set = sandbox.ok(&format!("{command} --threads 1"), "");
    assert_eq!(set, sandbox.ok(&format!("{command} --threads 3"), ""));
    let found = verified(&sandbox, &set);
    assert_eq!(found.len(), 5);
    for found in found {
        assert!(found.cleared && (1100..=1200).contains(&(found.score - found.greedy.score)));
    }
    sandbox.run("generate same --count 1 --seed 1 --size 3x3 --gap 1040", "").expect(3, "gave up");
}

/// The system's cap on the heap stands in for a measurement: passing it aborts the program.
#[test]
#[cfg(target_os = "linux")]
fn a_wide_beam_stays_near_the_memory_limit() {
    let sandbox = Sandbox::new();
    let mut shell = std::process::Command::new("sh");
    let order = "same --size 32x16 --colors 9 --clearable --par 100000000000 --count 1 --seed 1";
    let script = format!("ulimit -d 24000; exec \"$0\" generate {order} --memory 16 --threads 1");
    shell.args(["-c", &script, crate::support::TILEFALL]);
    sandbox.finish(shell, "").expect(3, "the memory limit ran out");
}

#[test]
fn a_line_keeps_its_game_claims_and_origin() {
    let sandbox = Sandbox::new();
    let order = "generate same --size 12x10 --colors 5 --clearable --count 5 --seed 1";
    let pars =
        sandbox.ok(&format!("{order} --par 300000"), "").replace("}\n", ",\"name\":\"mine\"}\n");
    assert_eq!(sandbox.ok("certify same", &*pars), pars);
    assert_eq!(sandbox.ok("optimize --work 10 --seed 1", &*pars), pars);
    let proven = sandbox.ok("optimize --exact --penalty total", boards(&sandbox, &[("7x6", 4)]));
    assert_eq!(sandbox.ok("certify same", &*proven), proven);
    assert_eq!(sandbox.ok("optimize --work 10 --seed 1", &*proven), proven);
    let rescored = sandbox.ok("optimize --work 10 --seed 1 --penalty none", proven);
    assert_eq!(verified(&sandbox, &rescored)[0].optimal, None);

    let plain = sandbox.ok(order, "");
    let improved = verified(&sandbox, &sandbox.ok("optimize --work 30000 --seed 1", &*plain));
    let pairs = || verified(&sandbox, &plain).into_iter().zip(&improved);
    assert!(
        pairs().all(|(old, new)| new.cleared && new.score >= old.score && new.origin == old.origin)
    );
    assert!(pairs().any(|(old, new)| new.score > old.score));
}

#[test]
fn an_edited_board_inherits_no_claim() {
    let sandbox = Sandbox::new();
    // The old game still replays.
    let edited = sandbox.ok("optimize", "RRGBY").replace("RRGBY", "RRGBG");
    let edited = edited.replacen('{', r#"{"name":"mine","#, 1);
    let found = &verified(&sandbox, &sandbox.ok("certify same", edited))[0];
    assert_eq!(found.user_fields.text("name").as_deref(), Some("mine"));
    assert_eq!((found.optimal, found.clearable), (None, None));
    assert!(found.origin.as_json().contains("certify"));
}
