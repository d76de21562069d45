//! The words that ledgers use, in lower case and without accents.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const AMOUNT: &str = "amount amt betrag umsatz montant importe monto importo bedrag belopp beløb beløp \
    kwota castka suma summa valor montante osszeg tutar ποσο сумма сума 金额 金額";
const WHOLE: &str = "total totale totaal sum summe gesamt gross brutto bruto ttc due open outstanding \
    unpaid remaining offen pendiente openstaand";
const PART: &str = "net netto neto ht subtotal price preis prix precio prezzo cost value wert valeur weight \
    payment paid zahlung";
const CHARGE: &str = "tax vat gst hst mwst mw ust steuer tva iva btw moms fee gebuhr discount rabatt skonto shipping";
const BALANCE: &str = "balance bal saldo solde kontostand";
/// These make a column no amount, whatever else its name says.
const CODE: &str = "# % id no nr num number nummer numero n° nº ref reference referenz code date datum fecha \
    data time day tage year jahr month period valuta qty quantity menge anzahl count rate kurs percent zip plz \
    phone iban bic blz currency wahrung";
const REFERENCE: &str = "label invoice inv rechnung beleg facture factura fattura factuur faktura fatura \
    document doc order cheque check id ref reference referenz no nr num number nummer numero #";
const NAME: &str = "name description payee customer client vendor supplier contact memo item kunde \
    text beschreibung verwendungszweck empfanger libelle nom cliente concepto descrizione naam omschrijving";
const POSITION: &str = "account konto line row index pos position";

const TOTAL: &str = "total totals subtotal sum summe summen gesamt gesamtsumme gesamtbetrag zwischensumme \
    endsumme totale totaal subtotaal totaux somme suma soma summa totalt razem celkem yhteensa osszesen \
    toplam итого всего 合计 合計 总计 小计 小計 balance saldo solde kontostand anfangssaldo endsaldo";
/// What may stand beside a word for a total.
const BESIDE_TOTAL: &str = "grand sub net gross amount due open outstanding items invoices of all page report \
    opening closing beginning ending starting brought carried forward as at general generale geral sous ttc \
    ht initial final inicial alter neuer ancien nouveau";

const DEBIT: &str =
    "dr db debit debet soll af debito debe dare withdrawal lastschrift belastung dbit out";
const CREDIT: &str = "cr credit haben bij credito haber avere deposit gutschrift crdt in";

/// What else a column of two values often is, and the English names that leave it open.
const GROUPING: &str =
    "status state statut stato estado category kategorie categorie categoria currency";
const KIND: &str = "type kind direction sign flow indicator transaction movement side entry";
const ANSWER: &str = "y n yes no true false j ja nein nee oui non si";

const CURRENCY_CODES: &str = "usd eur gbp chf jpy cny rmb cad aud nzd sek nok dkk isk pln czk huf ron bgn try \
    rub uah inr pkr brl mxn ars clp cop zar ngn kes egp aed sar qar ils hkd sgd twd krw thb myr idr php vnd \
    kwd bhd omr btc eth euro euros kr zł kč ft lei fr sfr rs rp rm tl r руб р грн лв 円 元 원";
const CURRENCY_SIGNS: &str = "$€£¥₹₽₩₺₪₫₴₦₱฿₿￥＄";

fn lists(terms: &str, word: &str) -> bool {
    terms.contains(word) && terms.split(' ').any(|term| term == word)
}

/// The words of a name. `InvoiceNo` has two.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for character in name.nfd().filter(|&character| !is_combining_mark(character)) {
        let is_sign = matches!(character, '#' | '%');
        if is_sign || (was_lower && character.is_uppercase()) {
            spaced.push(' ');
        }
        let is_kept = is_sign || character.is_alphabetic() || character == '°';
        spaced.extend(if is_kept { character } else { ' ' }.to_lowercase());
        was_lower = character.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether a word is one of `terms`, its plural, or a compound that ends in it.
fn mentions(words: &[String], terms: &str) -> bool {
    let is_form = |word: &str, term: &str| {
        word == term || ((term.len() >= 5 || term == "nr") && word.ends_with(term))
    };
    let forms = words.iter().flat_map(|word| [word, word.trim_end_matches('s')]);
    forms.into_iter().any(|word| terms.split(' ').any(|term| is_form(word, term)))
}

/// `€`, `US$`, `CHF`, `kr.` and the like.
pub(super) fn is_currency(word: &str) -> bool {
    let country = word.trim_matches(|character| CURRENCY_SIGNS.contains(character));
    if country.len() < word.len() {
        return country.len() <= 3 && country.bytes().all(|byte| byte.is_ascii_uppercase());
    }
    lists(CURRENCY_CODES, &word.trim_end_matches('.').to_lowercase())
}

/// What a column's name says it holds, from the least like the amount to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Dates, quantities and reference numbers.
    Code,
    /// A tax, a fee or a discount.
    Charge,
    /// Also a balance, which may be what is owed or only a running total.
    Unknown,
    /// A net value, a price, or the debits alone.
    Part,
    /// A total, or an amount of some kind.
    Whole,
    Amount,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let mut words = words(name);
        let has_side = Side::of_column(name).is_some();
        let includes_tax = mentions(&words, "incl inc inkl including with");
        words.retain(|word| !is_currency(word) && !lists("in en", word));
        let has = |terms| mentions(&words, terms);
        match words.len() {
            _ if has(CODE) && !has(AMOUNT) => Self::Code,
            _ if has(CHARGE) && !includes_tax => Self::Charge,
            _ if has(PART) && !has(WHOLE) || has("subtotal") || has_side => Self::Part,
            1 if lists(AMOUNT, &words[0]) => Self::Amount,
            _ if has(BALANCE) && !has(WHOLE) => Self::Unknown,
            _ if has(AMOUNT) || has(WHOLE) => Self::Whole,
            0 if name.split_whitespace().any(is_currency) => Self::Part,
            _ if has(REFERENCE) || has(NAME) || has(POSITION) => Self::Code,
            _ => Self::Unknown,
        }
    }
}

/// How well a column of this name would label the rows: 2 for references, 1 for names, or else 0.
pub(super) fn label_rank(name: &str) -> u8 {
    let words = words(name);
    if mentions(&words, "date datum fecha data account konto type") {
        return 0;
    }
    if mentions(&words, REFERENCE) { 2 } else { u8::from(mentions(&words, NAME)) }
}

/// Whether a name is that of a status or a category.
pub(super) fn is_grouping(name: &str) -> bool {
    mentions(&words(name), GROUPING)
}

/// Whether the header is English, and does not call this column a type or a direction.
pub(super) fn is_known_as_no_sign(name: &str, amounts: &str) -> bool {
    let is_english = mentions(&words(amounts), "amount amt price cost value gross due");
    is_english && !name.is_empty() && !mentions(&words(name), KIND)
}

pub(super) fn is_answer(cell: &str) -> bool {
    lists(ANSWER, &cell.to_lowercase())
}

/// How surely a cell says that its row sums up others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Summing {
    /// It may be a name, such as "Total Energies".
    Perhaps,
    Surely,
}

impl Summing {
    pub(super) fn of(cell: &str) -> Option<Self> {
        let mut runs =
            cell.split(|character: char| !character.is_alphabetic()).filter(|run| !run.is_empty());
        let may_be_total = |run: &str| !run.is_ascii() || lists(TOTAL, &run.to_ascii_lowercase());
        (runs.next_back().is_some_and(may_be_total) || runs.take(2).any(may_be_total))
            .then_some(())?;
        let words = words(&cell.to_lowercase());
        let is_total = |word: &String| lists(TOTAL, word);
        let fits = |word: &String| is_total(word) || lists(BESIDE_TOTAL, word) || is_currency(word);
        words.iter().any(is_total).then_some(())?;
        let is_sure = words.iter().all(fits) || (words[0] == "total" && words[1] == "for");
        Some(if is_sure { Self::Surely } else { Self::Perhaps })
    }
}

/// The two sides of an account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Debit,
    Credit,
}

impl Side {
    pub(super) fn name(self) -> &'static str {
        if self == Self::Debit { "debits" } else { "credits" }
    }

    /// The side that a cell names in a column of its own, where more is clear than in a suffix.
    pub(super) fn of_flag(cell: &str) -> Option<Self> {
        match cell.to_lowercase().as_str() {
            "-" | "−" | "d" | "out" | "expense" => Some(Self::Debit),
            "+" | "c" | "k" | "kredit" | "in" | "income" => Some(Self::Credit),
            _ => Self::of(cell),
        }
    }

    /// The side that a suffix names. S and H are the German Soll and Haben.
    pub(super) fn of(word: &str) -> Option<Self> {
        match word {
            "D" | "S" => Some(Self::Debit),
            "C" | "H" => Some(Self::Credit),
            _ if word.len() > 12
                || !word.trim_end_matches('.').chars().all(char::is_alphabetic) =>
            {
                None
            }
            _ => match &words(word)[..] {
                [word] if lists("in out", word) => None,
                [word] if lists(DEBIT, word) => Some(Self::Debit),
                [word] if lists(CREDIT, word) => Some(Self::Credit),
                _ => None,
            },
        }
    }

    /// The side that a column holds alone, such as "Debit amount" or "Paid in".
    pub(super) fn of_column(name: &str) -> Option<Self> {
        let mut words = words(name);
        // The "in" of "Amount in EUR" is no side.
        if !mentions(&words, "paid money") {
            words.retain(|word| !lists("in out", word));
        }
        match (mentions(&words, DEBIT), mentions(&words, CREDIT)) {
            (true, false) => Some(Self::Debit),
            (false, true) => Some(Self::Credit),
            _ => None,
        }
    }
}
