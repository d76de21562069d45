//! The signs and codes of currencies.

use super::words::lists;
use crate::platform::UnicodeNormalization;

/// These count in any letter case.
const COMMON: &str = "usd eur gbp chf jpy cny rmb cad aud nzd sek nok dkk isk pln czk huf bgn uah inr pkr brl mxn \
    ars clp zar ngn kes egp aed sar qar ils hkd sgd twd krw thb myr idr vnd kwd bhd omr btc eth \
    euro euros dollar dollars pound pounds franc francs yen kr zł kč ft lei fr sfr rs rp rm tl r руб р грн лв 円 元 원";
/// The rest of ISO 4217 counts only in capitals, since "Pen" and "Bob" are no currencies.
const OTHERS: &str = "AFN ALL AMD ANG AOA AWG AZN BAM BBD BDT BIF BMD BND BOB BSD BTN BWP BYN BZD CDF COP CRC CUP \
    CVE DJF DOP DZD ERN ETB FJD FKP GEL GHS GIP GMD GNF GTQ GYD HNL HRK HTG IQD IRR JMD JOD KGS KHR KMF KPW KYD KZT \
    LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MZN NAD NIO NPR PAB PEN PGK PHP PYG RON RSD \
    RUB RWF SBD SCR SDG SHP SLE SOS SRD SSP STN SYP SZL TJS TMT TND TOP TRY TTD TZS UGX UYU UZS VES VUV WST XAF XCD \
    XOF XPF YER ZMW ZWG";

pub(super) fn is_sign(character: char) -> bool {
    matches!(character, '$' | '£' | '¥' | '฿' | '￥' | '＄' | '\u{20a0}'..='\u{20c0}')
}

/// `€`, `US$`, `CHF`, `kr.` and the like.
pub(super) fn is_currency(word: &str) -> bool {
    is_common(word) || lists(OTHERS, word)
}

pub(super) fn is_common(word: &str) -> bool {
    let country = word.trim_matches(is_sign);
    if country.len() < word.len() {
        return country.len() <= 3 && country.bytes().all(|byte| byte.is_ascii_uppercase());
    }
    lists(COMMON, &word.trim_end_matches('.').to_lowercase())
}

/// The currency that a title or a label names, as "Amount (EUR)" does.
pub(super) fn within(text: &str) -> Option<&str> {
    let words = text.split(|it: char| !it.is_alphabetic() && !is_sign(it));
    words
        .filter(|word| word.len() > 2 || !word.is_ascii() || *word == "$")
        .find(|it| is_currency(it))
}

/// One spelling for all that surely mean the same. `$` and `kr` are each several currencies.
pub(super) fn canonical(currency: &str) -> String {
    match &*currency.trim_end_matches('.').nfkc().collect::<String>().to_uppercase() {
        "€" | "EURO" | "EUROS" => "EUR",
        "£" => "GBP",
        "US$" => "USD",
        other => other,
    }
    .to_owned()
}
