//! The table of `--design`: keys in the first row, and below them a row of values for each combination.
//!
//! Spreadsheets part cells by commas, semicolons or tabs, write numbers as their language does, and add empty rows and
//! columns. NumPy parts them by spaces, and puts `#` before the keys. People add a column of remarks. All of that reads as
//! the plain table does. What could mean two things is refused.

use rust_decimal::Decimal;

use crate::config::{NO_BREAK_SPACES, Path, Setting, Source, ValueKind, plain};
use crate::error::{Error, Result};
use crate::study::lists::{Axis, MOST};

/// What a column that is for people may be called, in the singular.
const REMARKS: [&str; 7] = ["remark", "note", "comment", "label", "description", "name", "why"];

/// A row that has something in it.
struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// A column for each key, all of one length. `breeding` says whether the keys are those of a breeding world.
pub(super) fn read_columns(file: &Source, breeding: bool) -> Result<Vec<Axis>> {
    let at = |row: &Row| format!("{}, line {}", file.name, row.line);
    let rows = rows(&file.text).map_err(|error| error.within(&file.name))?;
    let Some((header, rows)) = rows.split_first().filter(|(_, rows)| !rows.is_empty()) else {
        return Err(Error::input(format!(
            "{} needs a row of keys, such as mate_cost,mating_refractory, and below it a row of values for each combination",
            file.name
        )));
    };
    let mut columns = Vec::new();
    for (column, key) in header.cells.iter().enumerate().filter(|(_, key)| !key.is_empty()) {
        if key.parse::<f64>().is_ok() {
            return Err(Error::input(format!("the first row has to name the keys, but has {key}")).within(at(header)));
        }
        let path = match Path::parse(key, breeding) {
            Err(_) if is_remarks(key, rows.iter().map(|row| row.cell(column))) => continue,
            path => path.map_err(|error| error.within(at(header)))?,
        };
        let values = rows.iter().map(|row| value(&path, row.cell(column)).map_err(|error| error.within(at(row))));
        columns.push(Axis { key: key.clone(), values: values.collect::<Result<_>>()? });
    }
    // pandas and R number the rows in a first column that has no name.
    let is_numbered = rows.iter().all(|row| row.cell(0).parse::<u64>().is_ok());
    for row in rows {
        let is_stray = |&column: &usize| header.cell(column).is_empty() && !row.cell(column).is_empty();
        if let Some(column) = (usize::from(is_numbered)..row.cells.len()).find(is_stray) {
            let why = format!(
                "column {} has a value, but no key in the first row; a value with a comma in it needs quotes",
                column + 1
            );
            return Err(Error::input(why).within(at(row)));
        }
    }
    match columns.is_empty() {
        true => Err(Error::input("the first row names no key, such as mate_cost").within(at(header))),
        false => Ok(columns),
    }
}

/// Whether a column that names no key is for people: it is called so, or holds a sentence, as no key's value does.
fn is_remarks<'a>(heading: &str, mut cells: impl Iterator<Item = &'a str>) -> bool {
    let is_sentence = |cell: &str| cell.split(' ').filter(|word| word.chars().all(char::is_alphabetic)).count() > 1;
    heading.starts_with('#') || REMARKS.contains(&plain(heading).trim_end_matches('s')) || cells.any(is_sentence)
}

/// With a semicolon in the place of each run of spaces, if nothing else parts the keys, and without a `#` before them.
fn without_numpy_layout(text: &str) -> String {
    let mut lines: Vec<_> = text.split('\n').map(String::from).collect();
    let is_comment = |line: &String| line.trim_start().starts_with('#');
    let first = lines.iter().position(|line| !line.trim().is_empty() && !is_comment(line)).unwrap_or(0);
    let has_keys =
        lines[first].trim_start().starts_with(|letter: char| letter.is_alphabetic() || "\",;".contains(letter));
    let header = if has_keys { first } else { lines[..first].iter().rposition(is_comment).unwrap_or(first) };
    lines[..header].iter_mut().for_each(String::clear);
    lines[header] = lines[header].trim_start_matches([' ', '#']).into();
    let words = |line: &String| line.split_ascii_whitespace().collect::<Vec<_>>().join(";");
    let is_spaced = |line: &String| !line.contains([',', ';', '\t']) && line.trim().contains(' ');
    // A lone key may have spaces in it, but then its values have none.
    if is_spaced(&lines[header]) && lines[header + 1..].iter().any(|line| line.trim().contains(' ')) {
        lines = lines.iter().map(words).collect();
    }
    lines.join("\n")
}

fn rows(text: &str) -> Result<Vec<Row>> {
    let text = without_numpy_layout(&text.replace('\r', "\n"));
    let header = text.lines().find(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
    // No key has one of these, so the first row tells. A lone column may hold decimal commas.
    let delimiter = header.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b';');
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut line, mut counted) = (1, 0);
    while reader.read_record(&mut record).map_err(|error| Error::input(error.to_string()))? {
        // The reader's own count of lines stops short of the blank ones before a row.
        let end = text[..reader.position().byte() as usize].trim_end_matches('\n').len().max(counted);
        line += text[counted..end].matches('\n').count();
        counted = end;
        let cells: Vec<String> = record.iter().map(|cell| cell.trim().into()).collect();
        // Excel reads a first line such as `sep=;` as the name of the delimiter.
        let names_delimiter = rows.is_empty() && cells[0].eq_ignore_ascii_case("sep=");
        if !names_delimiter && cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(Row { line, cells });
        }
        if rows.len() > MOST + 1 {
            return Err(Error::input("this is over the limit of a million rows"));
        }
    }
    Ok(rows)
}

/// A cell as one would type it after `--set KEY=`.
fn value(path: &Path, cell: &str) -> Result<String> {
    if cell.is_empty() {
        return Err(Error::input(format!("{path} has no value; every row needs one for every key")));
    }
    let is_for_text =
        matches!(path.key.kind, ValueKind::Text | ValueKind::Symbol | ValueKind::Names | ValueKind::Genomes);
    let typed = if is_for_text { None } else { number(path, cell)? }.unwrap_or_else(|| cell.into());
    Setting::typed(path.clone(), &typed).map(|_| typed)
}

/// A number as a spreadsheet shows it, such as `0,005`, `0.5%` or `10 000`, in plain digits. `None` if it is no number.
fn number(path: &Path, cell: &str) -> Result<Option<String>> {
    let shown = cell.replace('\u{2212}', "-").replace(NO_BREAK_SPACES, "").replace(" %", "%");
    let (digits, is_percent) = shown.strip_suffix('%').map_or((&*shown, false), |digits| (digits, true));
    let may_be_thousands = |mark: char| {
        digits.trim_start_matches('-').split_once(mark).is_some_and(|(whole, rest)| {
            matches!(whole.parse::<u16>(), Ok(1..1000)) && rest.len() == 3 && rest.parse::<u16>().is_ok()
        })
    };
    let is_fraction = matches!(path.key.kind, ValueKind::Real { .. });
    if !is_percent && (may_be_thousands(',') || may_be_thousands('.') && !is_fraction) {
        return Err(Error::input(format!(
            "{path} is {cell}, which may be thousands or decimals; write a decimal point, and nothing between thousands"
        )));
    }
    let digits = digits.replace(',', ".");
    // NumPy writes 0.005 as 5.000000000000000104e-03, which is the same number.
    let shortest = || Decimal::from_str_exact(&digits.parse::<f64>().ok()?.to_string()).ok();
    let number = Decimal::from_str_exact(&digits).ok().or_else(shortest);
    Ok(number.map(|number| if is_percent { number / Decimal::ONE_HUNDRED } else { number }.normalize().to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<Vec<Axis>> {
        read_columns(&Source::decode("d.csv", bytes)?, false)
    }

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        let plain = read(b"mate_cost,mutation_rate\n-5,0.005\n-1000,0\n").unwrap();
        assert_eq!((&*plain[0].key, plain[1].values.join(" ")), ("mate_cost", "0.005 0".into()));
        for saved in [
            "\u{feff}mate_cost,mutation_rate\r\n-5,0.005\r\n-1000,0\r\n",
            "mate_cost,mutation_rate\r-5,5.00E-03\r-1000,0.00E+00",
            "mate_cost;mutation_rate;;\r\n-5;0,005;;\r\n-1\u{202f}000;0;;\r\n;;;\r\n",
            "sep=;\nmate_cost;mutation_rate\n\u{2212}5;0,50\u{a0}%\n-1000;0 %\n",
            "mate_cost\tmutation_rate\n-5.00\t.005\n-1e3\t0\n",
            "\"mate_cost\",\"mutation_rate\"\n\"-5\",\"0,005\"\n\"-1000\",\"0\"\n",
            ",,\n,mate_cost , mutation_rate\n\n, -5, 0.5%\n,-1000,0\n",
            "# mate_cost mutation_rate\n-5.000000000000000000e+00 5.000000000000000104e-03\n-1.0e+03 0.0e+00\n",
            "# made by me\n# mate_cost,mutation_rate\n-5.0e+00,5.000000000000000104e-03\n-1.0e+03,0.0e+00\n",
            "mate_cost   mutation_rate\n   -5   0.005\n-1000   0\n",
            "mate_cost,mutation_rate,Notes\n-5,0.005,\n-1000,0,control\n",
            "Anmerkung;mate_cost;mutation_rate\nwie im Buch;-5;0,005\n;-1000;0\n",
            ",mate_cost,mutation_rate\n0,-5.0,0.005\n1,-1000.0,0.0\n",
        ] {
            assert_eq!(read(saved.as_bytes()).as_ref(), Ok(&plain), "{saved:?}");
        }
        let utf16 = "\u{feff}mate_cost\tmutation_rate\r\n-5\t0.005\r\n-1000\t0\r\n".encode_utf16();
        assert_eq!(read(&utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>()), Ok(plain));
        assert_eq!(read(b"mutation_rate\n0,005\n").unwrap()[0].values, ["0.005"]);
        assert_eq!(read(b"evolve,eats\nTRUE,\"plant,fish\"").unwrap()[1].values, ["plant,fish"]);
    }

    #[test]
    fn a_wrong_table_says_where_and_why() {
        for (table, why) in [
            ("", "needs a row of keys"),
            ("mate_cost\n", "needs a row of keys"),
            ("-5,3\n-6,4", "line 1: the first row has to name the keys"),
            ("matecots\n-5", "line 1: unknown key matecots; did you mean mate_cost?"),
            ("mate_cost,regrow\n-5,1\n\n\n-6\n", "line 5: plants.regrow has no value"),
            ("mate_cost,regrow\r\n-5,1\r\n5,1\r\n", "line 3: critters.mate_cost is 5, but must be"),
            ("mate_cost,regrow\n-5,0,5", "line 2: column 3 has a value, but no key"),
            ("strength,regrow\n\"1,000\",1", "thousands or decimals"),
            ("strength;regrow\n1.000;1", "thousands or decimals"),
            ("mate_cost,replacment\n-5,random", "unknown key replacment"),
            ("notes\nmine", "names no key"),
            ("evolve\nWAHR", "true or false"),
        ] {
            let message = read(table.as_bytes()).unwrap_err().to_string();
            assert!(message.starts_with("d.csv") && message.contains(why), "{table:?}: {message}");
        }
    }
}
