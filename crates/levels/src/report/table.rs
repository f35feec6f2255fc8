use tilefall_model::formats::{Sink, inert};
use tilefall_model::{Error, Game, Result};

use super::subject::Subject;
use super::value::Value;
use super::{COLUMNS, PLAYTEST_COLUMNS, Playtest, Row, Sets};

/// The columns of a [`Table`]. By default they are all of [`COLUMNS`].
#[derive(Clone, Debug)]
pub struct Header(Vec<Heading>);

#[derive(Clone, Debug, PartialEq)]
enum Heading {
    /// By its place in [`COLUMNS`].
    Column(usize),
    Field(Subject),
    /// The name of the row's set.
    Set,
}

impl Default for Header {
    fn default() -> Self {
        Self((0..COLUMNS.len()).map(Heading::Column).collect())
    }
}

impl Header {
    /// Each name is a column, a field that some line of `sets` has, or `set`. `mayan`, `same` and
    /// `all` stand for a game's columns and for both games', and `own` for all the lines' fields.
    pub fn new(names: &[impl AsRef<str>], sets: &mut Sets) -> Result<Self> {
        let places = |is_meant: &dyn Fn(usize) -> bool| -> Vec<_> {
            (0..COLUMNS.len()).filter(|&at| is_meant(at)).map(Heading::Column).collect()
        };
        let mut headings = Vec::new();
        for name in names.iter().map(|name| name.as_ref().trim()) {
            let meant = match (name, name.parse::<Game>(), Subject::named(name)) {
                ("all", ..) => places(&|_| true),
                ("set", ..) => vec![Heading::Set],
                ("own", ..) => {
                    let is_column =
                        |name: &String| COLUMNS.iter().any(|it| it.is_field() && it.name == name);
                    let own = sets.all_own_fields()?.into_iter();
                    let heading = |name| match is_column(&name) {
                        true => places(&|at| COLUMNS[at].name == name).remove(0),
                        false => Heading::Field(Subject::Field(name)),
                    };
                    own.map(heading).collect()
                }
                (_, Ok(game), _) => places(&|at| COLUMNS[at].applies_to(game)),
                (.., Subject::Column(column)) => places(&|at| COLUMNS[at] == *column),
                (.., field) => {
                    sets.demand(field.own_field().as_slice())?;
                    vec![Heading::Field(field)]
                }
            };
            for heading in meant {
                if !headings.contains(&heading) {
                    headings.push(heading);
                }
            }
        }
        Ok(Self(headings))
    }
}

/// Writes a report's CSV.
pub struct Table<'a> {
    header: Header,
    /// Until they are written.
    names: Option<Vec<String>>,
    playtest: Option<&'a Playtest>,
    output: &'a mut dyn Sink,
}

impl<'a> Table<'a> {
    /// The header is written with the first row.
    pub fn new(output: &'a mut dyn Sink) -> Self {
        Self::of(Header::default(), output)
    }

    /// A table of these columns.
    pub fn of(header: Header, output: &'a mut dyn Sink) -> Self {
        let name = |heading: &Heading| match heading {
            Heading::Column(at) => COLUMNS[*at].name.into(),
            Heading::Field(field) => inert(&field.to_string()),
            Heading::Set => "set".into(),
        };
        Self { names: Some(header.0.iter().map(name).collect()), header, playtest: None, output }
    }

    pub(super) fn with_header(output: &'a mut dyn Sink, names: &[&str]) -> Self {
        Self { names: Some(names.iter().map(|&name| name.into()).collect()), ..Self::new(output) }
    }

    /// Appends the columns of a playtest. Call it before the first row.
    #[must_use]
    pub fn with_playtest(mut self, playtest: &'a Playtest) -> Self {
        if let (Some(names), None) = (&mut self.names, self.playtest.replace(playtest)) {
            names.extend(PLAYTEST_COLUMNS.iter().map(|column| column.name.into()));
        }
        self
    }

    /// Adds a row.
    pub fn add(&mut self, row: &Row) -> Result<()> {
        self.add_from("", row)
    }

    /// Adds a row of the set of this name.
    pub fn add_from(&mut self, set: &str, row: &Row) -> Result<()> {
        let value = |heading: &Heading| match heading {
            Heading::Column(at) => row.values()[*at].clone(),
            Heading::Field(field) => field.value(row),
            Heading::Set => set.into(),
        };
        let mut values: Vec<Value> = self.header.0.iter().map(value).collect();
        values.extend(self.playtest.into_iter().flat_map(|playtest| playtest.values(row)));
        self.add_values(&values)
    }

    pub(super) fn add_values(&mut self, values: &[Value]) -> Result<()> {
        let mut lines = csv::WriterBuilder::new().buffer_capacity(1 << 10).from_writer(Vec::new());
        let header = self.names.take().map_or(Ok(()), |header| lines.write_record(header));
        let written = header
            .and_then(|()| lines.write_record(values.iter().map(cell)))
            .and_then(|()| Ok(lines.flush()?));
        written.map_err(|cause| Error::Invalid(cause.to_string()))?;
        self.output.bytes(lines.get_ref())
    }
}

fn cell(value: &Value) -> String {
    if let Value::Text(text) = value { inert(text) } else { value.to_string() }
}
