//! The words that ledgers use, in lower case and without accents.

use super::currency::is_currency;
use super::words::{lists, mentions, words};

/// Only words that never head a balance, as "Summa" and "Total" may.
const AMOUNT: &str =
    "amount amt betrag umsatz montant importe monto importo bedrag belopp beløb beløp kwota castka";
const CODE: &str = "# id no nr number nummer numero n° nº code date datum qty quantity";
const REFERENCE: &str = "label invoice inv rechnung beleg facture factura fattura factuur faktura fatura \
    document doc order cheque check id ref reference referenz no nr num number nummer numero #";
const NAME: &str = "name description payee customer client vendor supplier contact memo item kunde \
    text beschreibung verwendungszweck empfanger libelle nom cliente concepto descrizione naam omschrijving";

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

/// The English names of a column that may hold signs.
const KIND: &str = "type kind direction sign flow indicator transaction movement side entry";
const ANSWER: &str = "y n yes no true false j ja nein nee oui non si";

/// Whether a name is "Amount" and no more, but for a currency.
pub(super) fn is_amount_title(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !is_currency(word) && !lists("in en", word));
    matches!(&words[..], [only] if lists(AMOUNT, only))
}

pub(super) fn speaks_of_amounts(name: &str) -> bool {
    let words = words(name);
    mentions(&words, AMOUNT) || mentions(&words, "total")
}

/// Whether a name is that of numbers, dates or quantities.
pub(super) fn is_number_title(name: &str) -> bool {
    !speaks_of_amounts(name) && mentions(&words(name), CODE)
}

/// The same, or one such as "Invoice", which may head references or their amounts.
pub(super) fn is_code_title(name: &str) -> bool {
    let words = words(name);
    is_number_title(name) || (words.len() == 1 && mentions(&words, REFERENCE))
}

/// How well a column of this name would label the rows: 2 for references, 1 for names, or else 0.
pub(super) fn label_rank(name: &str) -> u8 {
    let words = words(name);
    if mentions(&words, "date datum fecha data account konto type") {
        return 0;
    }
    if mentions(&words, REFERENCE) { 2 } else { u8::from(mentions(&words, NAME)) }
}

/// Whether a name says what else than signs a column holds. Most are understood only in English.
pub(super) fn is_known_as_no_sign(name: &str, amounts: &str) -> bool {
    let is_english = mentions(&words(amounts), "amount amt price cost value total payment due");
    label_rank(name) > 0
        || mentions(&words(name), "status")
        || (is_english && !name.is_empty() && !name.contains('/') && !mentions(&words(name), KIND))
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
