//! The published bounds on God's number. Nothing here is computed, and nothing is computed from it.

use serde::Serialize;

/// One published bound, in `htm`. It is serialised as the command line's JSON.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Milestone {
    /// The year, and the month where it is known.
    pub date: &'static str,
    /// Who proved it.
    pub by: &'static str,
    /// The bound, as cited.
    pub published: usize,
    /// `upper` or `lower`.
    pub kind: &'static str,
    /// The command that computes it again.
    pub command: &'static str,
    /// About what that takes on two cores.
    pub cost: &'static str,
}

/// From 1980 to 2010, after cube20.org.
pub fn timeline() -> Vec<Milestone> {
    let rows = [
        ("1980", "Thistlethwaite", 52, "bound thistlethwaite", "a second"),
        ("1990-12", "Kloosterman", 42, "bound kloosterman", "seconds, 4 GiB"),
        ("1992-05", "Reid", 39, "bound reid-1992", "seconds"),
        ("1992-05", "Winter", 37, "bound winter", "under a minute, 4 GiB"),
        ("1995-01", "Reid", 29, "bound reid-1995", "under a minute, 4 GiB"),
        ("1995-01", "Reid", 20, "bound superflip", "seconds, given tables"),
        ("2005-12", "Radu", 28, "bound radu-28", "minutes, 5 GiB"),
        ("2006-04", "Radu", 27, "bound radu-27", "minutes, 5 GiB"),
        ("2007-05", "Kunkle, Cooperman", 26, "bound kunkle-cooperman", "a minute, 5 GiB; in part"),
        ("2008-03", "Rokicki", 25, "campaign run FILE --target 25", "hours, 5 GiB"),
        ("2008-04", "Rokicki, Welborn", 23, "campaign run FILE --target 23", "two weeks"),
        ("2008-08", "Rokicki, Welborn", 22, "campaign run FILE --target 22", "months"),
        ("2010-07", "Rokicki, Kociemba, Davidson, Dethridge", 20, "campaign run FILE --target 20", "years"),
    ];
    let milestone = |(date, by, published, command, cost): (_, _, _, &'static str, _)| Milestone {
        date,
        by,
        published,
        kind: if command.ends_with("superflip") { "lower" } else { "upper" },
        command,
        cost,
    };
    rows.map(milestone).into()
}
