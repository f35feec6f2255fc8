use crate::support::{Ended, Sandbox, TILEFALL, interrupt, wait_for};

fn command(sandbox: &Sandbox, options: &str, script: &str) -> std::process::Command {
    let mut command =
        sandbox.command(&format!("stress {options} --seed 1 -o failure --force -- sh -c"));
    command.arg(script).env("TILEFALL", TILEFALL);
    command
}

#[track_caller]
fn fails(sandbox: &Sandbox, options: &str, script: &str, words: &[&str]) -> Ended {
    let ended = sandbox.finish(command(sandbox, options, script), "").expect(1, "are in failure");
    assert!(words.iter().all(|words| ended.out.contains(words)), "{}", ended.out);
    ended
}

#[test]
fn a_right_program_passes_whatever_its_line_endings() {
    let sandbox = Sandbox::new();
    for game in ["mayan", "same"] {
        let script = format!(
            r#"printf '\357\273\277'; "$TILEFALL" solve {game} | awk '{{ printf "%s \r\n", $0 }}'"#
        );
        let ended = sandbox.finish(command(&sandbox, &format!("{game} --cases 90"), &script), "");
        assert_eq!(ended.expect(0, "").out, "passed 90 cases\n");
    }
}

#[test]
fn the_editorial_fails_on_a_tiny_board_and_is_explained() {
    let sandbox = Sandbox::new();
    fails(
        &sandbox,
        "mayan",
        r#""$TILEFALL" solve mayan --rules editorial"#,
        &["wrong answer", "3 blocks", "follows the editorial", "Repeat the run"],
    );
    assert_eq!(
        sandbox.ok("solve mayan failure/input.txt", ""),
        sandbox.read("failure/expected.txt")
    );
    assert_eq!(
        sandbox.ok("solve mayan failure/input.txt --rules editorial", ""),
        sandbox.read("failure/actual.txt")
    );
}

#[test]
fn a_large_failure_shrinks_to_what_causes_it() {
    let crashes_on_full_columns =
        r#"cat > in.$$; awk 'NF == 8 { exit 9 }' in.$$ && "$TILEFALL" solve mayan in.$$"#;
    fails(
        &Sandbox::new(),
        "mayan",
        crashes_on_full_columns,
        &["crash on case", ", shrunk to", "n = 1, 7 blocks", "exit status: 9"],
    );
}

#[test]
fn a_same_game_failure_shrinks_to_one_move() {
    let sandbox = Sandbox::new();
    let script = r#""$TILEFALL" solve same | sed 's/score: 22904/score: 21904/'"#;
    fails(&sandbox, "same", script, &["the final score is wrong", "forgets the bonus"]);
    assert_eq!(sandbox.read("failure/expected.txt").matches("Move").count(), 1);
}

#[test]
fn unruly_programs_get_verdicts() {
    let sandbox = Sandbox::new();
    fails(&sandbox, "same", "yes", &["output limit"]);
    fails(&sandbox, "same", r"printf '\377\033[2J'", &["wrong answer", "not UTF-8"]);
    fails(&sandbox, "same", "head -c 3000000 /dev/zero >&2; kill -SEGV $$", &["crash", "SIGSEGV"]);
    fails(&sandbox, "mayan", "echo 4 0 1", &["illegal move on line 1"]);
    fails(&sandbox, "mayan", "exec <&-; true", &["it printed nothing"]);
    sandbox.run("stress mayan -- ./absent;true", "").expect(2, "cannot run ./absent;true");
}

/// A shell that notes the id of a child of its own, and waits for it.
const SPAWNS_SLEEPER: &str = "sleep 600 & echo $! >> sleepers; wait";

fn assert_sleepers_die(sandbox: &Sandbox) {
    for id in sandbox.read("sleepers").lines() {
        let state = || {
            std::process::Command::new("ps")
                .args(["-o", "stat=", "-p", id])
                .output()
                .unwrap()
                .stdout
        };
        wait_for(|| state().trim_ascii().first().is_none_or(|&state| state == b'Z'));
    }
}

#[test]
fn a_time_out_kills_the_whole_group() {
    let sandbox = Sandbox::new();
    fails(&sandbox, "same --timeout 0.5", SPAWNS_SLEEPER, &["time limit"]);
    assert_sleepers_die(&sandbox);
}

#[test]
fn ctrl_c_kills_the_whole_group() {
    let sandbox = Sandbox::new();
    let mut child = command(&sandbox, "same --timeout 600", SPAWNS_SLEEPER)
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    wait_for(|| sandbox.path("sleepers").metadata().is_ok_and(|file| file.len() > 0));
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_sleepers_die(&sandbox);
}
