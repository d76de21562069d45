use super::amount::Written;
use super::*;

fn read_with(content: &str, hints: &Hints) -> Result<Ledger, String> {
    Ledger::read(&Text::new("f", content), hints).map_err(|error| error.with_flags())
}

fn read(content: &str) -> Ledger {
    read_with(content, &Hints::default()).unwrap_or_else(|error| panic!("{content:?}: {error}"))
}

fn amounts(ledger: &Ledger) -> String {
    ledger.rows.iter().map(|row| row.amount.trimmed(0).to_string()).collect::<Vec<_>>().join(" ")
}

fn warnings(ledger: &Ledger) -> String {
    ledger.remarks.warnings.iter().map(ReadError::to_string).collect()
}

#[test]
fn every_spelling_of_an_amount_is_read() {
    let spellings = "-1250.5|-1,250.50|($1,250.50)|$ (1,250.50)|-$1,250.50|$-1250.50|1.250,50-|−1 250,50 €|\
        CHF -1’250.50|-1\u{202f}250,5 kr.|-R$ 1.250,50|R -1 250,50|'-1250.5|=\"-1250.50\"|-1.2505e3|USD 1250.50-";
    for cell in spellings.split('|') {
        let written = Written::parse(cell).unwrap_or_else(|| panic!("{cell}"));
        let value = written.value(written.evidence().unwrap()).unwrap();
        assert_eq!(value.trimmed(0).to_string(), "-1250.5", "{cell}");
    }
    assert_eq!(amounts(&read("1,25,000.50\n.5\nRs.7\n12.-\n+3\n$ -\n")), "125000.5 0.5 7 12 3 0");
    for cell in
        "1O.5|01.03.2026|3/1/2026|2026-03-01|INV-7|R-1001|12%|1,2,3|--5|(5|1e|12 34|5k|1001D|NaN"
            .split('|')
    {
        assert!(Written::parse(cell).is_none(), "{cell}");
    }
}

#[test]
fn exports_of_one_ledger_read_alike() {
    for content in [
        "1250.5\n300\n-49.5",
        "1250.5 300 -49.5\n",
        "Open items, March\n\n1.250,50\n300,00\n-49,50\n",
        "March 3, 2026\nAmount\n1,250.50\n300.00\n(49.50)\nTotal: 1,501.00\n",
        "# open items\n\"1,250.50\"\n300\n-49.5\n",
        "1001,1250.50\n1002,300\n1003,-49.50\n",
        "Acme Ltd 1250.50\nBolt 300\nCork & Co -49.50\n",
        "Invoice  Date      Sum\n-------  ----      ---\n1001     3/1/26    1,250.50\n1002     3/2/26    300\n1003     3/3/26    -49.50\n",
        "sep=;\nRechnungsnr;Datum;Rechnungsbetrag\n1001;20260301;1.250,50\n1002;20260302;300\n1003;20260303;-49,50\nSumme;;1.501,00\n",
        "Konto:;123456;\nKontostand:;9.999,99 EUR;\n\nTag;Text;Saldo;Betrag (€)\n01.03.26;a;1,00;1.250,50;\n02.03.26;\"b;\nc\";2,00;300,00;\n03.03.26;d;3,00;-49,50;\n",
        "Description,,Summary Amt.\nBeginning balance,,\"1,000.00\"\n\nDate,Description,Amount,Running Bal.\n3/1,a,\"1,250.50\",2250.50\n3/2,b,300,2550.50\n3/3,c,-49.50,2501\n",
        "Amounts due,,,\n,Num,Qty,Open Balance\nAcme,,,\n,1001,2,\"1,250.50\"\n,1002,1,300.00\nTotal for Acme,,,\"$1,550.50\"\nBolt,,,\n,1003,1,-49.50\nTOTAL,,,\"$1,501.00\"\n",
        "No\tVAT\tAmount\n1\t250.5\t1250.5\n2\t50\t300\n3\t-9.5\t-49.5\n\t291\t1501\n",
        "<b>Ann</b>,1250.5,<b>x</b>\nBo,300,y\nCy,-49.5,<b>z</b>\n",
        "Item,Amount,Currency\nPen,1250.50,€\nCup,300,EUR\nTop,-49.50,euro\nTotal,1501,\n",
        "Date;Libellé;Débit;Crédit\n01/03;a;;1 250,50\n02/03;b;;300,00\n03/03;c;-49,50;\n",
        "Datum,Naam,Af Bij,Bedrag (EUR)\n20260301,a,Bij,\"1250,50\"\n20260302,b,Bij,\"300,00\"\n20260303,c,Af,\"49,50\"\n",
        "name,amount\nTotal Energies,1250.50\n5\" pipes,300.00\n\"Cork\" Ltd,49.50 CR\n",
        "| a | b |\n|---|---|\n| x | 1250.5 |\n| y | 300 |\n| z | -49.5 |\n",
        "id, sum\na, \"1,250.50\"\nid, sum\nb, 300\nc, -49.5\n",
    ] {
        assert_eq!(amounts(&read(content)), "1250.5 300 -49.5", "{content:?}");
    }
}

#[test]
fn the_amounts_are_found_by_structure_in_any_language() {
    for content in [
        // Running balances: oldest first, newest first, at the end of each day, and misnamed.
        "3/1,a,-35,965.50\n3/2,b,400,1365.50\n3/3,c,-12,1353.50\n",
        "Päivä;Tila;Määrä\n3.3.26;1353,50;-35\n2.3.26;1388,50;400\n1.3.26;988,50;-12\n",
        "3/1;open;;100,00\n3/1;a;-35,00;65,00\n3/2;b;400,00;\n3/2;c;-12,00;453,00\n",
        "Day,Movement,Total\n3/1,-35,65\n3/2,400,465\n3/3,-12,453\n",
        "07 Mar Grocer -35.00 65.00\n08 Mar Pay 400.00 465.00\n09 Mar Cafe 4410 -12.00 453.00\n",
        "3/1, a b, 35.00, , 65.00\n3/2, c d, , 400.00, 465.00\n3/3, e f, 12.00, , 453.00\n",
        // Days and the numbers of shops.
        "07 Mar 2026,Grocer,-35.00\n09 Mar 2026,Pay day,400.00\n10 Mar 2026,Cafe,-12.00\n",
        "07 Mar 2026, -35, Grocer\n09 Mar 2026, 400, Pay\n10 Mar 2026, -12, Cafe\n",
        "07 Mar -35.00 Grocer\n09 Mar 400.00 Pay\n10 Mar -12.00 Cafe\n",
        "-35,3/1,Grocer 4410\n400,3/2,Pay 7\n-12,3/3,Cafe 318\n",
        "Date,Movement,Amount\n3/1,-35,65\n3/2,400,465\n3/3,-12,453\n",
        "3/1,\"SHOP    TOWN\",-35.00\n3/2,\"PAY     CITY\",400.00\n3/3,\"CAFE    TOWN\",-12.00\n",
        // Signs in a column.
        "Data;Suma;D/K;Likutis\n3/1;35;K;65\n3/2;400;D;465\n3/3;12;K;453\n",
        "a,OUT,35\nb,IN,400\nc,OUT,12\n",
        "a,-,35\nb,+,400\nc,-,12\n",
        "a,35,DR\nb,400,\nc,12,DR\n",
        "日付,区分,入出金,残高\n3/1,出,35,65\n3/2,入,400,465\n3/3,出,12,453\n",
        // A column for each side.
        "Pvm;Pano;Otto;Tila\n3/1;;35;65\n3/2;400;;465\n3/3;;12;453\n",
        "3/1,a,-35.00,0.00\n3/2,b,0.00,400.00\n3/3,c,-12.00,0.00\n",
        "Date,Debit,Credit,Balance\n3/1,,35,65\n3/2,400,,465\n3/3,,12,453\n",
        // Account details above a header of unknown words.
        "Tili;12345\nTila;100,00\nPäivä;Saaja;Määrä\n3/1;a;-35\n3/2;b;400\n3/3;c;-12\n",
    ] {
        assert_eq!(amounts(&read(content)), "-35 400 -12", "{content:?}");
    }
}

#[test]
fn chance_patterns_change_no_amounts() {
    for content in [
        "Price,Qty,Amount\n2.50,4,10.00\n5.00,4,20.00\n6.00,5,30.00\n",
        "Date,Who,Status,Amount\n3/1,a,Paid,10\n3/2,b,Open,20\n3/3,c,Paid,30\n",
        "Date,Payee,Team,Amount\n3/1,a,Sales,10\n3/2,b,Legal,20\n3/3,c,Sales,30\n",
        "3/1,a,Y,10\n3/2,b,N,20\n3/3,c,Y,30\n",
        "3/1,Cafe,10\n3/2,Cafe,20\n3/3,Shop,30\n",
        "3/1,a,P,10,90\n3/2,b,Q,20,70\n3/3,c,P,30,40\n",
        "March 3, 2026 Acme  10.00\nMarch 4, 2026 Bolt  20.00\nMarch 5, 2026 Cork  30.00\n",
    ] {
        assert_eq!(amounts(&read(content)), "10 20 30", "{content:?}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    for (content, limit) in [
        ("1\n".repeat(1_000_200), "a million rows"),
        ("1;".repeat(40_000) + "\n2;3\n", "32,000 columns"),
        (format!("a;1\n{};2\n", "b".repeat(1 << 21)), "1 MiB a row"),
    ] {
        assert!(read_with(&content, &Hints::default()).unwrap_err().contains(limit), "{limit}");
    }
}

#[test]
fn rows_keep_their_lines_and_labels() {
    let ledger = read("Title\n\nDate,Invoice,Amount\n3/1,\"A \"\"x\"\"\ny\",5\n,,\n3/2,B,6\n");
    let rows: Vec<_> = ledger.rows.iter().map(|row| (row.line.unwrap(), &*row.label)).collect();
    assert_eq!(rows, [(4, "A \"x\"\ny"), (7, "B")]);
    assert_eq!(ledger.remarks.layout.unwrap().columns, [Column::Named("Amount".to_owned())]);
}

#[test]
fn thousands_are_told_from_decimals_by_what_else_the_file_shows() {
    for content in ["a;$1,250\nb;$7\n", "a,\"1,250\"\nb,7\n", "tax;amount\n0,5;1.250\n1,5;7\n"] {
        assert_eq!(amounts(&read(content)), "1250 7", "{content:?}");
    }
}

#[test]
fn what_is_skipped_is_reported() {
    for (content, expected, warning) in [
        ("id,amount\na,1\nb,\nc,2\n", "1 2", "skipped line 3, with no amount"),
        ("id,fee,amount\n,$,-\na,0,1\nb,0,2\n", "1 2", "skipped line 2"),
        ("id,amount\na,1\nb,2\nGrand Total,4\n", "1 2", "skipped the total on line 4"),
        ("id,amount\na,1\nb,2\nAcme total,3\n", "1 2", "skipped the total on line 4"),
    ] {
        let ledger = read(content);
        assert_eq!(amounts(&ledger), expected, "{content:?}");
        assert!(warnings(&ledger).contains(warning), "{content:?}: {}", warnings(&ledger));
    }
}

#[test]
fn what_is_unclear_is_refused_with_its_cause() {
    for (content, cause) in [
        ("", "no amounts"),
        ("a,1\nb,\"2", "line 2: a quote is not closed"),
        ("a,1\n\"b,2\nc,3\n", "line 2: a quote is not closed"),
        (
            "Day,Paid,Running Total\n3/1,10.00,10.00\n3/2,25.00,41.00\n3/3,4.00,48.00\n",
            "'Paid' (10.00) or",
        ),
        ("Dag;In/Ut;Summa\n3/1;-24,50;475,50\n3/9;-6,00;402,00\n", "'In/Ut' (-24,50) or"),
        ("Paid,Amount\n1.50,1.50\n2.25,3.75\n4.00,9.00\n5.00,20.00\n", "'Paid' (1.50) or"),
        ("Paid,Amount\n1.50,1.50\n2.25,4.00\n4.00,9.00\n", "'Paid' (1.50) or"),
        ("Ref,Who,Paid\nA,Ann,pending\nB,Bob,4.00\nC,Cy,5.00\n", "line 2: 'pending'"),
        ("Amount,Amount due\n3,1\n4,2\n", "choose one (--column)"),
        ("Item,Amount,Price\nTea,2,3.50\nJam,5,1.25\n", "choose one (--column)"),
        ("id,who,amount\na,x,1\nb,5.00\nc,y,2\n", "line 3: it has 2 cells"),
        ("a;1.250 €\nb;7 €\n", "--decimal"),
        ("north,south\n1,2\n3,4\n", "'north' (1) or 'south' (2); choose one (--column)"),
        ("Invoice,Customer\n1001,a\n1002,b\n", "--column"),
        ("Date,Debit,Credit\n3/1,5,\n3/2,,6\n", "--negative debits"),
        ("id,amount\n1,n/a\n2,n/a\n3,4\n", "line 2: 'n/a'"),
        ("1O.5\n3\n4\n", "line 1: '1O.5' is not a number"),
        ("1001,12.50 XYZ\n1002,3.00 XYZ\n", "'12.50 XYZ'"),
        ("id;amount\na;1,250\nb;2,500\n", "line 2: '1,250' may have three decimals"),
        ("1001,250\n1002,300\n", "--column 2"),
        ("a;1.5\nb;2,5\n", "line 2: '2,5' and '1.5' on line 1"),
        ("id,amount\na,7\nb,1,250.50\nc,3\n", "line 3: it has 3 cells"),
        ("id,amount,note\na,7.00,\nb,1,250.50,\nc,3,\n", "line 3: it has 4 cells"),
        ("Acme 5.00\nInvoice 7 250.00\nBolt 1.00\n", "line 2"),
        ("3/1,a,-35,965.50\n3/9,b,-120,700.50\n", "3 (-35) or 4 (965.50); choose"),
        ("7,Grocer,1203\n9,Cafe,1250\n", "1 (7) or 3 (1203)"),
        ("3/1,a,350,965.50\n3/9,b,120,700.50\n", "3 (350) or 4 (965.50)"),
        ("3/1,a,inf\n3/2,b,5\n3/3,c,6\n", "line 1: 'inf'"),
        (
            "Gross,Fee,Net,Balance\nn/a,-2.00,48.00,48\n20.00,-1.00,19.00,67\n10.00,-1.00,9.00,76\n",
            "'Gross' (20.00), 'Fee'",
        ),
        ("12,Grocer,1200\n47,Cafe,3400\n", "1 (12) or 3 (1200)"),
        ("3/1,a,5.00,\n3/2,b,7.00,\n3/3,c,,6.00\n", "--negative debits"),
        (
            "Ad;Brüt;Ücret;Net;Bakiye\na;50,00;-2,00;48,00;48,00\nb;20,00;-1,00;19,00;67,00\n",
            "'Brüt' (50,00), 'Ücret'",
        ),
        ("Ad;B/A;Tutar\nx;B;5\ny;A;6\n", "column 'B/A' holds 'B' and 'A'"),
        ("3/1;a;T;5\n3/2;b;J;6\n3/3;c;T;7\n", "--negative T"),
        ("Pvm;Saaja;Laji;Summa\n1.3.26;a;Meno;5\n2.3.26;b;Tulo;6\n3.3.26;c;Meno;7\n", "'Laji'"),
        ("name,type,amount\na,DEBIT,5\nb,CREDIT,6\nc,ATM,7\n", "'ATM'"),
        ("a;5;95\nb;9;104\nc;7;97\n", "both rises and falls"),
        ("<html><table></table></html>", "save it as CSV"),
    ] {
        let error =
            read_with(content, &Hints::default()).map(|ledger| amounts(&ledger)).unwrap_err();
        assert!(error.contains(cause), "{content:?}: {error}");
    }
}

#[test]
fn different_currencies_are_never_added() {
    for (content, wanted) in [
        ("Ref,Amount,Currency\na,1,USD\nb,5,EUR\nc,2,usd\n", "usd"),
        ("a;1;PEN\nb;5;BOB\nc;2;PEN\n;8;\n", "PEN"),
        ("Ref,Amount,Ccy\na,1,US Dollar\nb,5,Swiss Franc\nc,2,US Dollar\n", "US Dollar"),
        ("a;1;\nb;5;EUR\nc;2;\n", ""),
        ("a;1,00 €\nb;$5.00\nc;EUR 2\n", "EUR"),
        ("a;CAD $1\nb;USD $5\nc;CAD $2\n", "CAD"),
        ("a;1\nb;5 EUR\nc;2\n", ""),
        ("a;1;kr\nb;5;Ft\nc;2;kr\n", "kr"),
        ("a;$1\nb;£5\nc;2 USD\n", "$,USD"),
        ("Hotel (USD);1\nTaxi (EUR);5\nTea (USD);2\n", "USD"),
        ("Ref,Paid (USD),Paid (EUR)\na,1,\nb,,5\nc,2,\n", "USD"),
        ("Ref,Day,Amount\nUSD account,,\na,3/1,1\nb,3/2,2\nEUR account,,\nc,3/3,5\n", "USD"),
    ] {
        let error = read_with(content, &Hints::default()).map(|it| amounts(&it)).unwrap_err();
        assert!(error.contains("different currencies"), "{content:?}: {error}");
        let (_, advice) = error.split_once("(--currency ").unwrap();
        let advised = shlex::split(advice).unwrap().remove(0);
        let hints = Hints { currency: Some(advised), ..Hints::default() };
        assert!(read_with(content, &hints).is_ok(), "{content:?}: {error}");
        let hints = Hints { currency: Some(wanted.to_owned()), ..Hints::default() };
        assert_eq!(amounts(&read_with(content, &hints).unwrap()), "1 2", "{content:?}");
    }
    assert!(Ledger::typed("$1 €2", None).unwrap_err().to_string().contains("different currencies"));
    assert!(read_with("$1 €2 $3", &Hints::default()).unwrap_err().contains("different currencies"));
}

#[test]
fn each_refusal_names_an_option_that_settles_it() {
    let none = Hints::default;
    let totals = |skips| Hints { skips_totals: Some(skips), ..none() };
    let round = |decimals| Hints { round: Some(decimals), ..none() };
    let negative = |which: &str| Hints { negative: Some(which.into()), ..none() };
    for (content, option, hints, expected) in [
        ("id,who,amount\na,Ann,1\nb,Total,5\nc,Bob,2\n", "--totals", totals(false), "1 5 2"),
        ("1\n2\n---\n3\n", "--totals", totals(true), "1 2"),
        ("a;1\nb;2\nc;4\nKopā;7\n", "--totals", totals(true), "1 2 4"),
        ("0.30000000000000004\n-1.0999999999999999\n", "--round", round(2), "0.3 -1.1"),
        ("1.23457E+11\n5\n", "--round", round(0), "123457000000 5"),
        ("1 250\n2 300\n", "--column 2", Hints { column: Some("2".into()), ..none() }, "250 300"),
        ("1 250\n2 300\n", "--decimal", Hints { mark: Some(Mark::Comma), ..none() }, "1250 2300"),
        ("Suma;D/K\n35;D\n400;K\n", "say which are (--negative", negative("debits"), "-35 400"),
        ("a;35 DR\nb;400 CR\n", "--negative", negative("credits"), "35 -400"),
        ("a;Meno;5\nb;Tulo;6\nc;Meno;7\n", "--negative", negative("Meno"), "-5 6 -7"),
    ] {
        let error = read_with(content, &none()).map(|it| amounts(&it)).unwrap_err();
        assert!(error.contains(option), "{content:?}: {error}");
        assert_eq!(amounts(&read_with(content, &hints).unwrap()), expected, "{content:?}");
    }
}

#[test]
fn a_row_or_a_column_with_two_readings_is_refused_until_an_option_chooses() {
    let with = |option: &str| {
        let (name, value) = option.split_once(' ').unwrap_or((option, ""));
        let mut hints = Hints::default();
        match name {
            "--column" => hints.column = Some(value.to_owned()),
            "--currency" => hints.currency = Some(value.to_owned()),
            "--negative" => hints.negative = Some(value.into()),
            "--totals" => hints.skips_totals = Some(value == "skip"),
            "--decimal" => hints.mark = Some(Mark::Comma),
            _ => hints.header = Some(name == "--header"),
        }
        (name.to_owned(), hints)
    };
    let abroad =
        "Who,Amount,Currency,Note,Spent in\na,1,GBP,tea,EUR\nb,5,USD,jam,GBP\nc,2,GBP,bus,GBP\n";
    for (content, option, expected) in [
        (abroad, "--currency Currency=GBP", "1 2"),
        (abroad, "--currency 5=GBP", "5 2"),
        (
            "Who,Currency,Note,Amount,Spent in,Balance\na,GBP,tea,-1,EUR,99\nb,GBP,jam,-5,GBP,94\nc,GBP,bus,-2,GBP,92\n",
            "--currency 5=GBP",
            "-5 -2",
        ),
        (abroad, "--currency any", "1 5 2"),
        ("Ad;Tutar;Birim\na;1;TL\nb;5;USD\nc;2;TL\n", "--currency TL", "1 2"),
        ("摘要,金额,币种\na,1,日元\nb,5,美元\nc,2,港币\n", "--currency 美元", "5"),
        ("Что;Сумма;Валюта\nа;-1;руб.\nб;5;долл.\nв;2;евро\n", "--currency any", "-1 5 2"),
        ("Who,Amount,D/C\na,90,C\nb,20,D\nc,-4,D\n", "--negative debits", "90 -20 4"),
        ("Ad,Tutar,B/A\na,90,A\nb,20,B\nc,-4,B\n", "--negative B", "90 -20 4"),
        (
            "Opis;Typ;Kwota\na;Wpływ;9\nb;Wydatek;3\nc;Przelew;4\nd;Wydatek;7\n",
            "--negative Wydatek",
            "9 -3 4 -7",
        ),
        ("对方,收/支,金额\na,收入,9\nb,支出,3\nc,/,4\n", "--negative 支出", "9 -3 4"),
        (
            "Saaja;Otto;Pano;Tila\na;1,25;;98,75\nb;2,50;;96,25\nc;4,00;;92,25\n",
            "--negative debits",
            "-1.25 -2.5 -4",
        ),
        (
            "Day,Invoice,Discount\n3/1,1200,0\n3/2,4000,50\n3/3,700,0\n",
            "--column Invoice",
            "1200 4000 700",
        ),
        ("Who,Order,Fee\na,1200,0.50\nb,75,1.25\n", "--column Order", "1200 75"),
        ("Shop,Cents,Card\na,001250,4821\nb,000399,7733\n", "--column Cents", "1250 399"),
        ("a;1\nb;2\nc;4\nKopā;7\nd;9\n", "--totals skip", "1 2 4 9"),
        ("a;1\nb;5\nKopā;6\nc;3\nd;4\nKopā;7\n", "--totals skip", "1 5 3 4"),
        ("a;1\nb;5\nKopā;6\nc;3\nd;4\nKopā;7\n", "--totals keep", "1 5 6 3 4 7"),
        ("Name,2024\na,1.50\nb,7\n", "--header", "1.5 7"),
        ("Rent,2000\na,1.50\nb,7\n", "--no-header", "2000 1.5 7"),
        ("2024\n1.50\n7.25\n", "--header", "1.5 7.25"),
        ("0,15\n1,20\n2,47\n", "--column 2", "15 20 47"),
        ("Detalle,Monto\na,1.000\nb,4.500\n", "--decimal comma", "1000 4500"),
    ] {
        let (name, hints) = with(option);
        let error = read_with(content, &Hints::default()).map(|it| amounts(&it)).unwrap_err();
        assert!(error.contains(&name), "{content:?}: {error}");
        assert_eq!(
            read_with(content, &hints).map(|it| amounts(&it)).as_deref(),
            Ok(expected),
            "{content:?}"
        );
    }
    let error = read_with(abroad, &with("--currency GBP").1).map(|it| amounts(&it)).unwrap_err();
    assert!(error.contains("--currency '3=USD'"), "{error}");
}

#[test]
fn the_rest_of_the_file_settles_what_one_column_leaves_open() {
    for (content, currency, expected) in [
        (
            "Who,Amount,Currency,Spent in,Balance\na,-1,GBP,EUR,99\nb,-5,GBP,GBP,94\nc,-2,GBP,GBP,92\n",
            Some("GBP"),
            "-1 -5 -2",
        ),
        ("Who,Amount (EUR),Currency type\na,1,USD\nb,5,\nc,2,EUR\n", Some("EUR"), "1 5 2"),
        ("Who,From,Amount\na,MAD,1\nb,LHR,5\nc,MAD,2\n", None, "1 5 2"),
        (
            "Who,Amount,D/C,Balance\na,90,C,190\nb,20,D,170\nc,-4,D,174\nd,8,D,166\n",
            None,
            "90 -20 4 -8",
        ),
        (
            "Ad,Tutar,Yön,Bakiye\na,7,A,100\nb,90,A,190\nc,20,B,170\nd,-4,B,174\n",
            None,
            "7 90 -20 4",
        ),
        (
            "Who,Debit,Credit,Balance\na,1.25,,98.75\nb,2.50,,96.25\nc,4.00,,92.25\n",
            None,
            "-1.25 -2.5 -4",
        ),
        ("Who,Amount,Balance\na,1,101\nb,2,103\nc,4,107\nd,7,114\ne,3,117\n", None, "1 2 4 7 3"),
        (",0\n0,15\n1,20\n2,47\n", None, "15 20 47"),
    ] {
        assert_eq!(amounts(&read(content)), expected, "{content:?}");
        let hints = Hints { currency: currency.map(str::to_owned), ..Hints::default() };
        assert_eq!(amounts(&read_with(content, &hints).unwrap()), expected, "{content:?}");
    }
}

#[test]
fn hints_settle_what_is_unclear() {
    let column = |name: &str| Hints { column: Some(name.to_owned()), ..Hints::default() };
    let mark = |mark| Hints { mark: Some(mark), ..Hints::default() };
    let negative = |which: &str| Hints { negative: Some(which.into()), ..Hints::default() };
    for (content, hints, expected) in [
        ("north,south\n1,2\n3,4\n", column("SOUTH"), "2 4"),
        ("1001,250\n1002,300\n", column("2"), "250 300"),
        ("1,250\n2,500\n", mark(Mark::Comma), "1.25 2.5"),
        ("1,250\n2,500\n", mark(Mark::Point), "1250 2500"),
        ("Date,Debit,Credit\n3/1,5,\n3/2,0.00,6\n", negative("debits"), "-5 6"),
        ("Date,Debit,Credit\n3/1,-5,\n3/2,,6\n", negative("credits"), "5 -6"),
        ("3/1;a;T;5\n3/2;b;J;6\n3/3;c;T;7\n", negative("T"), "-5 6 -7"),
        ("3/1;a;T;5\n3/2;b;J;6\n3/3;c;T;7\n", negative("none"), "5 6 7"),
        ("a;ATM;5\nb;PAY;6\nc;POS;7\n", negative("atm,pos"), "-5 6 -7"),
        ("3/1,a,5.00,\n3/2,b,,6.00\n", negative("debits"), "-5 6"),
        ("a;T;5;95\nb;J;9;104\nc;T;7;97\n", column("3"), "-5 9 -7"),
    ] {
        assert_eq!(amounts(&read_with(content, &hints).unwrap()), expected, "{content:?}");
    }
}

#[test]
fn typed_lists_and_targets_take_either_mark() {
    for list in ["3 4 -5", "3,4,-5", "{3, 4, -5}", "3,0; 4,0; -5,0"] {
        assert_eq!(amounts(&Ledger::typed(list, None).unwrap()), "3 4 -5");
    }
    assert!(Ledger::typed("1,250 7", None).unwrap_err().to_string().contains("`decimal`"));
    let targets = |list| {
        let ledger = Ledger::typed(list, None).unwrap();
        ["1,201", "1.201", "1,5", "1.5"].map(|typed| ledger.amount(typed).unwrap().to_string())
    };
    assert!(
        Ledger::typed("700 501", None)
            .unwrap()
            .amount("1.201")
            .unwrap_err()
            .to_string()
            .contains("`decimal`")
    );
    assert_eq!(targets("0.25 1"), ["1201", "1.201", "1.5", "1.5"]);
    assert_eq!(targets("0,25 1"), ["1201", "1201", "1.5", "1.5"]);
    assert_eq!(targets("0,125 1"), ["1.201", "1.201", "1.5", "1.5"]);
}

#[test]
fn no_jumble_of_cells_panics() {
    let pieces: Vec<&str> = "\"|\"\"|,|,|;|\t|\n|\n|\n| |  |1|250|.5|-|(|)|€|é|Total|amount|debit|credit|CR|e9|sep=|# |for".split('|').collect();
    let mut rng = crate::Rng::new(1);
    for _ in 0..4_000 {
        let content: String = (0..rng.below(24)).map(|_| rng.pick(&pieces)).collect();
        if let Ok(ledger) = read_with(&content, &Hints::default()) {
            assert!(!ledger.rows.is_empty());
            let _ = ledger.read_matched(&Text::new("f", content));
        }
    }
}
