mod kinds;

use clap::ValueEnum;

use super::*;
use crate::rng::Rng;

fn load(content: impl AsRef<[u8]>) -> Result<(Vec<Graph>, String), ReadError> {
    let mut warnings = Vec::new();
    let (graphs, _) =
        read(Source::from_reader("g", content.as_ref())?, &Hints::default(), &mut warnings)?;
    Ok((graphs, warnings.iter().map(|warning| format!("{warning}\n")).collect()))
}

/// The edges by name, and the warnings.
fn spelled(content: &str) -> (String, String) {
    let (graphs, warnings) = load(content).unwrap_or_else(|error| panic!("{content:?}: {error}"));
    let Graph { graph, names, .. } = &graphs[0];
    let edges = graph.edges().map(|(u, v)| format!("{}-{}", names.of(u), names.of(v)));
    (edges.collect::<Vec<_>>().join(" "), warnings)
}

#[test]
fn one_graph_in_every_format() {
    for content in [
        "c paw\np edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4\n",
        "P 4 5\nC late\n\nE\t1\t2\ne 2 1\ne 1 3\ne 2 3\ne 3 4",
        "NAME : paw\nTYPE: HCP\nDIMENSION : 4\nEDGE_DATA_SECTION\n1 2\n1 3\n2 3\n3 4\n-1\nEOF\n",
        "dimension: 4\nedge_data_format: adj_list\nedge_data_section\n1 2\n3 -1 3 2 4 -1\n-1\n",
        "%%MatrixMarket matrix coordinate real symmetric\n%\n4 4 5\n2 1 1\n3 1 1\n3 2 1\n4 3 1\n4 1 0\n",
        "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n",
        "4\n0110\n1010\n1101\n0010\n",
        "[[0, 1, 1, 0],\n [1, 0, 1, 0],\n [1, 1, 0, 1],\n [0, 0, 1, 0]]\n",
        ",1,2,3,4\n1,0,1,1,0\n2,1,0,1,0\n3,1,1,0,1\n4,0,0,1,0\n",
        "# paw\n1\t2\n3\t4\n1 3\n2\t3\n",
        "#paw\n1 -- 2\n1 -- 3 # chord\n2 -- 3 {}\n3 -- 4\n",
        "sep=;\nfrom;to\n1;2\n;\n\"1\";3\nfrom;to\n2; 3;\n3;4\n",
        "left,right\n1,2\n1,3\n2,3\n3,4\n",
        "4\n1 2\n1 3\n2 3\n3 4\n",
    ] {
        assert_eq!(spelled(content), ("1-2 1-3 2-3 3-4".to_owned(), String::new()), "{content:?}");
    }
    let (binary, _) = load(b"11\np edge 4 4\n\x00\x80\xc0\x20").unwrap();
    assert!(binary[0].graph.edges().eq([(0, 1), (0, 2), (1, 2), (2, 3)]));
}

// Both examples are from nauty's description of its formats.
#[test]
fn graph6_and_sparse6_match_their_specification() {
    assert_eq!(spelled(">>graph6<<DQc\n").0, "0-2 0-4 1-3 3-4");
    assert_eq!(spelled(":Fa@x^\n").0, "0-1 0-2 1-2 5-6");
    let (graphs, _) = load("?\n@\nA_\n:Fa@x^\n").unwrap();
    assert!(graphs.iter().map(|named| named.graph.order()).eq([0, 1, 2, 7]));
}

#[test]
fn names_are_the_files_own() {
    for (content, edges) in [
        ("Source,Target\nZoë A,\"B, \"\"jr\"\"\"\n", "Zoë A-B, \"jr\""),
        ("Weight;Target;Source\n1,5;b;a\n", "a-b"),
        ("#rust,#go\n#go,#zig\n", "#rust-#go #go-#zig"),
        ("u v\nv w\n", "u-v v-w"),
        ("<b>A</b>,B\nB,<b>A</b>\n", "<b>A</b>-B"),
        ("city1,city2\nRome,Bern\n", "Rome-Bern"),
        ("node1 node2\nnode3 node4\n", "node1-node2 node3-node4"),
        ("a b\nb c\nu v\n", "a-b b-c u-v"),
        ("a|b\nb|c\n", "a-b b-c"),
        ("30 10\n10 200\n", "10-30 10-200"),
        ("007 7\n", "007-7"),
        ("x,a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "a-b b-c"),
    ] {
        assert_eq!(spelled(content).0, edges, "{content:?}");
    }
}

#[test]
fn a_contests_first_line_is_not_an_edge() {
    let order = |content| load(content).unwrap().0[0].graph.order();
    assert_eq!([order("3 3\n1 2\n2 3\n1 3\n"), order("5 2\n0 1 9\n1 4 9\n")], [3, 5]);
    assert_eq!(spelled("1 2\n2 3\n3 1\n").0, "1-2 1-3 2-3");
}

#[test]
fn what_is_dropped_is_named() {
    for (content, warning) in [
        ("p edge 3 2\ne 1 2\ne 3 3\n", "line 3: the self-loop at vertex '3' is dropped"),
        ("p edge 3 1\ne 1 2\ne 2 3\n", "line 1: the header promises 1 edge, but the file lists 2"),
        ("My graph\np edge 2 1\ne 1 2\n", "'My graph' is skipped as a title"),
        ("Friends,\nSource,Target\na,b\n", "'Friends,' is skipped as a title"),
        ("0 1 0\n0 0 1\n1 0 0\n", "line 1: the matrix is neither symmetric nor triangular"),
        ("a b 0.5\nb c 2\n", "other columns are ignored"),
    ] {
        assert!(spelled(content).1.contains(warning), "{content:?}: {:?}", spelled(content));
    }
}

#[test]
fn other_problems_and_broken_files_are_refused_by_line() {
    for (content, line, cause) in [
        ("p edge 3 2\ne 1 2\ne 2 77\n", 3, "'77' is not a vertex"),
        ("p edge 99999999999 1\n", 1, "limit of 10,000,000 vertices"),
        ("p edge 3 2\ne 1 2\n", 1, "promises 2 edges, but the file lists 1"),
        (
            "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n",
            2,
            "promises 2 values",
        ),
        ("4 2\na b\nb c\n", 1, "promises 4 vertices"),
        ("Ann;Bob\nBob,Cy\nCy,Ann\n", 1, "a title or an edge"),
        ("p edge 3 1\ne 1\n", 2, "two vertices"),
        ("e 1 2\n", 1, "before the line 'p edge"),
        ("p band 2 1\ne 1 2 5\n", 1, "distances"),
        ("p edge 2 1\ne 1 2\nf 1 2 3\n", 3, "list of colours"),
        ("NAME: a\nTYPE: TSP\n", 2, "another problem"),
        ("0 5 2\n5 0 1\n2 1 0\n", 1, "distances"),
        ("0 1 1 0\n1 0 1 0\n1 1 0 1\n", 3, "not square"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 1\n", 2, "not square"),
        ("DQc\nDQ\n", 2, "take 2 characters, not 1"),
        (":~~~~~~~~\n", 1, "limit"),
        ("a b\nc\n", 2, "two vertices"),
        ("New York Boston\n", 1, "quote names"),
        ("3\n1 2\n2 4\n", 3, "'4' is not a vertex"),
    ] {
        let error = load(content).err().unwrap_or_else(|| panic!("{content:?} was read"));
        assert!(
            error.line == Some(line) && error.with_flags().contains(cause),
            "{content:?}: {error}"
        );
    }
}

#[test]
fn fixed_edges_are_kept() {
    let content = "DIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n2 3\n-1\nFIXED_EDGES :\n3 1\n-1\nEOF\n";
    let (graphs, _) = load(content).unwrap();
    assert_eq!((&graphs[0].fixed[..], graphs[0].graph.size()), (&[(0, 2)][..], 3));
}

#[test]
fn no_jumble_of_the_formats_words_panics() {
    let words: Vec<&str> = "p edge|e|0|1|2|3|-1|4294967295|a|é|,|;|\t| | |\n|\n|\n|\"|#|:|~|?|[|\
        from|to|DIMENSION: 2\n|EDGE_DATA_SECTION\n|%%MatrixMarket\n|0 1|1 0|{|}|(|)|]|'|->|--|graph {|graph [|\
        node [|id |<graphml><graph>|<node id='a'/>|*Vertices 2\n|*Matrix\n|*Arcs\n|\\|&|=|{\"nodes\":"
        .split('|')
        .collect();
    let mut rng = Rng::new(1);
    for _ in 0..30_000 {
        let content: String = (0..rng.below(14)).map(|_| rng.pick(&words)).collect();
        let format = Format::value_variants().get(rng.below(40)).copied();
        let source = Source::from_reader("g", content.as_bytes()).unwrap();
        let read = std::panic::catch_unwind(|| {
            read(source, &Hints { format, ..Hints::default() }, &mut Vec::new())
        });
        assert!(read.is_ok(), "{content:?} as {format:?}");
    }
}

#[test]
fn random_graphs_have_the_edges_asked_for() {
    let graph = |typed| random::generate(typed).map(|named| named.unwrap().graph);
    assert_eq!(graph("random:n=100,degree=4.7,seed=3").unwrap().size(), 235);
    assert_eq!(graph("random:n=10,edges=44").unwrap().size(), 44);
    assert_ne!(graph("random:n=9,edges=9,seed=1"), graph("random:n=9,edges=9,seed=2"));
    assert!(graph("random:n=10,degree=10").is_err() && graph("random:n=10").is_err());
}
