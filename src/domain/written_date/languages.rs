//! Months and weekdays in the languages that news databases and catalogues use beside those of `calendar_words`:
//! Dutch, Danish, Norwegian, Swedish, Spanish, Portuguese and Italian. Short forms that are English words are left out.

const MONTHS: [&str; 12] = [
    "januari enero janeiro gennaio ene",
    "februari febrero fevereiro febbraio",
    "maart mrt marts marzo março",
    "abril aprile abr",
    "mei maj mayo maio maggio",
    "junio junho giugno",
    "julio julho luglio",
    "augustus augusti agosto",
    "septiembre setiembre setembro settembre",
    "octubre outubro ottobre",
    "noviembre novembro",
    "desember diciembre dezembro dicembre dic",
];
const WEEKDAYS: &str = "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag \
    mandag tirsdag onsdag torsdag fredag lørdag søndag måndag tisdag lördag söndag \
    lunes martes miércoles jueves viernes sábado domingo segunda terça quarta quinta sexta feira \
    lunedì martedì mercoledì giovedì venerdì sabato domenica";

/// 1 is January.
pub(super) fn month(word: &str) -> Option<i32> {
    MONTHS.iter().position(|names| names.split(' ').any(|name| name == word)).map(|index| index as i32 + 1)
}

pub(super) fn is_weekday(word: &str) -> bool {
    WEEKDAYS.split(' ').any(|name| name == word)
}
