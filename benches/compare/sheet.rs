//! Timing, and the table of results.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

/// Work is repeated for about this long, and the fastest run counts: noise only ever adds time.
const PATIENCE: Duration = Duration::from_secs(4);

pub fn fastest(mut work: impl FnMut()) -> f64 {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < PATIENCE {
        let started = Instant::now();
        work();
        best = best.min(started.elapsed());
    }
    best.as_secs_f64()
}

/// A process with its standard input in a file.
pub struct Process {
    command: Command,
    input: Option<PathBuf>,
}

impl Process {
    pub fn new(program: impl AsRef<Path>, arguments: &str, input: Option<&Path>) -> Self {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace());
        Self { command, input: input.map(Into::into) }
    }

    pub fn tilefall(arguments: &str, input: Option<&Path>) -> Self {
        Self::new(env!("CARGO_BIN_EXE_tilefall"), arguments, input)
    }

    fn end(&mut self, output: Stdio) -> Output {
        let input =
            self.input.as_ref().map_or(Stdio::null(), |path| File::open(path).unwrap().into());
        self.command.stdin(input).stdout(output).output().unwrap()
    }

    /// However it ends.
    pub fn ended(&mut self) -> Output {
        self.end(Stdio::piped())
    }

    fn run(&mut self, output: Stdio) -> String {
        let ended = self.end(output);
        let notes = String::from_utf8_lossy(&ended.stderr);
        // `certify` fails if a board is unsolvable, which some of a benchmark's are meant to be.
        let is_answer = ended.status.code() == Some(1)
            && notes
                .lines()
                .all(|note| note.contains(" is unsolvable") || note.contains(" needs "));
        assert!(
            ended.status.success() || is_answer && !notes.is_empty(),
            "{:?} failed: {notes}",
            self.command
        );
        String::from_utf8(ended.stdout).unwrap()
    }

    pub fn output(&mut self) -> String {
        self.run(Stdio::piped())
    }

    /// With its output thrown away.
    pub fn seconds(&mut self) -> f64 {
        fastest(|| drop(self.run(Stdio::null())))
    }
}

/// A row, as the baseline of others.
#[derive(Clone)]
pub struct Rate {
    name: String,
    per_second: f64,
}

impl Rate {
    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }
}

pub struct Sheet {
    folder: tempfile::TempDir,
    rows: Vec<Vec<String>>,
}

impl Sheet {
    pub fn new() -> io::Result<Self> {
        Ok(Self { folder: tempfile::tempdir()?, rows: Vec::new() })
    }

    pub fn file(&self, text: &str) -> PathBuf {
        let path = self.folder.path().join("input");
        fs::write(&path, text).unwrap();
        path
    }

    pub fn add(
        &mut self,
        workload: &str,
        name: &str,
        items: usize,
        seconds: f64,
        baseline: Option<&Rate>,
    ) -> Rate {
        let per_second = items as f64 / seconds;
        let (against, ratio) = baseline
            .map(|base| (base.name.clone(), format!("{:.2}", per_second / base.per_second)))
            .unzip();
        let figures = [items.to_string(), format!("{seconds:.4}"), format!("{per_second:.2}")];
        let row: Vec<String> = [workload.into(), name.into()]
            .into_iter()
            .chain(figures)
            .chain([against, ratio].map(Option::unwrap_or_default))
            .collect();
        println!("{}", row.join(" | "));
        self.rows.push(row);
        Rate { name: name.into(), per_second }
    }

    pub fn save(self, path: &Path) -> io::Result<()> {
        let cpus = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let field = |name| {
            cpus.lines()
                .filter_map(|line| line.split_once(':'))
                .find(|(key, _)| key.trim() == name)
                .map(|(_, value)| value.trim())
        };
        let cpu = match (field("model name"), field("cpu family"), field("model")) {
            (Some(name), Some(family), Some(model)) => {
                format!("{name} (family {family} model {model})")
            }
            _ => std::env::consts::ARCH.into(),
        };
        let compiler = Process::new("rustc", "--version", None).output();
        let mut table = csv::Writer::from_path(path)?;
        table.write_record([
            "workload",
            "program",
            "items",
            "seconds",
            "items_per_second",
            "baseline",
            "ratio",
            "cpu",
            "compiler",
        ])?;
        for row in &self.rows {
            table.write_record(row.iter().map(String::as_str).chain([&cpu, compiler.trim()]))?;
        }
        table.flush()
    }
}
