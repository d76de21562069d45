//! Files as other programs write them.

use super::*;
use crate::formats::instances::graph::Format::*;

/// The format, and each edge or arc by name in the order of the alphabet.
fn read_with(content: &str, hints: &Hints) -> Result<(Format, String), ReadError> {
    let (graphs, format) =
        read(Source::from_reader("g", content.as_bytes())?, hints, &mut Vec::new())?;
    let named = &graphs[0];
    let name = |vertex| named.names.of(vertex).to_string();
    let edge = |(u, v)| format!("{}-{}", name(u).min(name(v)), name(u).max(name(v)));
    let mut links: Vec<String> = match &named.arcs {
        Some(arcs) => arcs.iter().map(|&(u, v)| format!("{}>{}", name(u), name(v))).collect(),
        None => named.edges().map(edge).collect(),
    };
    links.extend(named.vertices().filter(|&it| named.graph.degree(it) == 0).map(name));
    links.sort();
    Ok((format, links.join(" ")))
}

fn links(content: &str) -> (Format, String) {
    read_with(content, &Hints::default()).unwrap_or_else(|error| panic!("{content:?}: {error}"))
}

#[test]
fn each_format_is_recognised_and_gives_the_same_graph() {
    for (format, content) in [
        (
            Graphml,
            "<?xml version='1.0'?><graphml><graph edgedefault='undirected'><edge source='a' target='b'/><node id='a'/>\
            <node id='&#98;'/><node id='c'/><node id='d'/><edge source='c' target='a'/><edge source='b' target='c'/>\
            <!-- <edge source='a' target='d'/> --><edge source='c' target='d'><data key='w'>2</data></edge></graph></graphml>",
        ),
        (
            Gml,
            "Creator \"x [\"\ngraph\n[ node [ id 7 label \"&#97;\" graphics [ id 9 ] ] node [ id 1 label \"b\" ]\n# so far\n\
            node [ id 2 label \"c\" ] node [ id 3 name \"d\" ] edge [ source 7 target 1 ] edge [ source 7 target 2 ]\n\
            edge [ target 1 source 2 ] edge [ source 2 target 3 ] ]",
        ),
        (
            Dot,
            "/* x */ strict Graph \"g\" { rankdir=LR; node [label=<<b>x -- y</b>>]\n a:p:n -- {b \"c\"} [w=-1.5, l=\"]\\\"\"] // a -- d\n subgraph s { b -- c -- \"\" + \"d\" } }",
        ),
        (
            Pajek,
            "*Network x\n*Vertices 4\n1 \"a\" 0.1 0.2\n2 b\n3 c\n4 d\n*Arcs\n*Edges\n1 2 1.0\n*Edgeslist\n3 1 2 4\n",
        ),
        (Pajek, "*vertices 4\n1 a\n2 b\n3 c\n4 d\n*Matrix\n0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n"),
        (
            NodeLink,
            r#"{"nodes": [{"id": "a", "x": NaN}, {"id": "b"}, {"id": "c"}, {"id": "\u0064"}], "edges": [{"source": "a", "target": "b"},
            {"source": "a", "target": "c"}, {"source": "b", "target": "c"}, {"source": "c", "target": "d"}]}"#,
        ),
        (
            NodeLink,
            r#"{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}, {"name": "d"}], "links": [[0, 1], [0, 2], [1, 2], [2, 3]]}"#,
        ),
        (
            NodeLink,
            r#"{"nodes": [{"id": "a", "at": [NaN,-Infinity]}, {"id": "b", "x":Infinity}, {"id": "c"}, {"id": "d"}], "links": [
            {"source": 0, "target": 1}, {"source": 0, "target": 2}, {"source": 1, "target": 2}, {"source": 2, "target": 3}]}"#,
        ),
        (Adjlist, "a b c\nb c\nc d\nd\n"),
        (Adjlist, "a,b,c\nb,c\nc,d\nd\n"),
        (Adjlist, "a: b, c\nb: c\nc: d\n"),
        (MultilineAdjlist, "a 2\nb {}\nc {'x': 1, 'y': 2}\nb 1\nc {}\nc 1\nd {}\nd 0\n"),
        (Lgl, "# a\nb\nc\n# b\nc\n# c\nd\n"),
        (Lgl, "# a\nb 1\nc 2\n# c\nb 3\nd 4\n"),
        (Tgf, "1 a\n2 b\n3 c\n4 d\n#\n1 2 likes\n1 3\n2 3\n3 4\n"),
        (Literal, "g = {'a': ['b', 'c'], 'b': ['c'], 'c': {'d'}, 'd': []}"),
        (Literal, "[('a', 'b'), ('a', 'c'), ('b', 'c'),\n ('c', 'd')]"),
        (Edges, "a--b--c--d\na -- c;\n"),
        (Edges, "a b {'w': 1, 'x': 2}\na c {'w': 1, 'x': 2}\nb c {}\nc d {'w': 1, 'x': 2}\n"),
        (Edges, ",0,1\n0,a,b\n1,a,c\n2,b,c\n3,c,d\n"),
        (Edges, "V2,V1,\nb,a,1\nc,a,2\nc,b,3\nd,c,4\n"),
        (Edges, "0,1\na,b\na,c\nb,c\nc,d\n"),
        (
            Edges,
            "\"\",\"x\",\"y\"\n\"4\",\"a\",\"b\"\n\"9\",\"a\",\"c\"\n\"2\",\"b\",\"c\"\n\"7\",\"c\",\"d\"\n",
        ),
        (
            Edges,
            "\"V1\" \"V2\"\n\"1\" \"a\" \"b\"\n\"2\" \"a\" \"c\"\n\"3\" \"b\" \"c\"\n\"4\" \"c\" \"d\"\n",
        ),
        (Edges, "Nr;Von;Nach\n1;a;b\n2;a;c\n3;b;c\n4;c;d\n"),
        (Edges, "Source,Type,Target,Note\na,-,b,\"x\ny\nz\"\na,->,c,\nb,-,c, \"x, y\"\nc,-,d,#\n"),
    ] {
        assert_eq!(links(content), (format, "a-b a-c b-c c-d".to_owned()), "{content:?}");
    }
}

#[test]
fn numbers_are_read_by_how_the_file_hangs_together() {
    for (format, content, edges) in [
        (Metis, "% paw\n5 4\n2 3\n1 3\n1 2 5\n\n3\n", "1-2 1-3 2-3 3-5 4"),
        (Metis, "3 2 011\n7 2 9\n7 1 9 3 8\n7 2 8\n", "1-2 2-3"),
        (Contest, "4 4\n1 2\n2 3\n3 4\n4 1\n", "1-2 1-4 2-3 3-4"),
        (Contest, "4 3\n1 2 1\n2 3 1\n3 4 1\n", "1-2 2-3 3-4"),
        (Adjlist, "1 2 4\n2 1 3\n3 2 4\n4 1 3\n", "1-2 1-4 2-3 3-4"),
        (Edges, "1 2 1\n2 3 1\n3 4 2\n4 1 2\n", "1-2 1-4 2-3 3-4"),
        (Edges, ",0,1\n0,0,1\n1,1,2\n2,2,0\n", "0-1 0-2 1-2"),
        (Edges, "# edges\n1 2\n#\n2 3\n", "1-2 2-3"),
        (Edges, "(0, 0) (1, 0) {}\n(0, 0) (0, 1) {}\n", "(0, 0)-(0, 1) (0, 0)-(1, 0)"),
        (Adjlist, "Ann Bob Cy\nBob\nCy\n", "Ann-Bob Ann-Cy"),
        (Edges, "V1 V2\nv1 v2\nv2 v3\n", "v1-v2 v2-v3"),
        (Gml, "graph [ node [ id 0 label \"K&ouml;ln & Co\" ] ]", "Köln & Co"),
        (NodeLink, r#"{"nodes": [{"id": "x: NaN", "y": NaN}], "links": []}"#, "x: NaN"),
        (NodeLink, r#"{"nodes": [2, 0, 1], "links": [[0, 1]]}"#, "0-1 2"),
        (
            NodeLink,
            r#"{"nodes": ["a", "b"], "links": [{"source": {"id": "a"}, "target": {"id": "b"}}]}"#,
            "a-b",
        ),
        (NodeLink, r#"{"nodes": [1, 2, 3], "links": [[0, 1], [1, 2]]}"#, "1-2 2-3"),
        (Edges, "source,target\n1.0,2\n2.0,3\n3.0,1\n", "1-2 1-3 2-3"),
        (Edges, "1.0,2.0\n2.0,3.0\n", "1.0-2.0 2.0-3.0"),
        (Edges, "0,1\n1,2\n2,0\n", "0-1 0-2 1-2"),
        (Edges, "3 1\n1 2\n2 3\n", "1-2 1-3 2-3"),
        (Edges, "from,to,open\na,b,1\nb,c,1\nc,a,0\n", "a-b a-c b-c"),
        (Literal, "(1, 2)\n(2, 3)\n", "1-2 2-3"),
        (Dimacs, "cFILE x\np edge 2 1\nc-----\ne 1 2\n", "1-2"),
        (
            Tsplib,
            "DIMENSION: 2\nDISPLAY_DATA_TYPE: TWOD_DISPLAY\nEDGE_DATA_SECTION\n1 2 -1\nDISPLAY_DATA_SECTION\n1 0 0\n2 -1 .5\n",
            "1-2",
        ),
        (
            MatrixMarket,
            "%%MatrixMarket matrix coordinate real symmetric\n3 3 3\n2 1 1.0D+00\n3 1 0.d0\n3 2 1.5-101\n",
            "1-2 2-3",
        ),
    ] {
        assert_eq!(links(content), (format, edges.to_owned()), "{content:?}");
    }
    let path: String = (0..99).map(|at| format!("{at} {}\n", at + 1)).collect();
    assert_eq!(links(&format!("{path}99\n")), (Adjlist, links(&path).1));
    assert_eq!(links(":C|\n").0, Graph6);
}

#[test]
fn under_a_header_a_row_is_data_and_accents_are_one_letter() {
    for (content, edges) in [
        ("source,target\n# 3,%b\n%b,A:\n", "# 3-%b %b-A:"),
        ("# 3,b\nb,c\nc,# 3\n# by, hand\n", "# 3-b # 3-c b-c"),
        ("from,to\n\"New\nYork\",b\n", "New York-b"),
        ("from,to\ne\u{301},b\nc,\u{e9}\n", "b-e\u{301} c-e\u{301}"),
    ] {
        assert_eq!(links(content).1, edges, "{content:?}");
    }
}

#[test]
fn directions_are_kept_and_can_be_overruled() {
    let with = |content, direction| {
        read_with(content, &Hints { direction, ..Hints::default() }).unwrap().1
    };
    for content in [
        "1 -> 2\n2 <-> 3\n1 <- 3\n",
        "1->2->3\n3 → 1, 2\n",
        "Source,Target,Type\n1,2,Directed\n2,3,Undirected\n3,1,Directed\n",
        "digraph { 1 -> 2 -> 3 -> 1, 2 }",
        "*Vertices 3\n*Edges\n2 3\n*Arcs\n1 2\n3 1\n",
        "0 1 0\n0 0 1\n1 1 0\n",
        "graph [ node [id 1] node [id 2] node [id 3] edge [source 1 target 2] edge [source 2 target 3]\n\
         edge [source 3 target 2] edge [source 3 target 1] directed 1 ]",
        "<graphml><graph edgedefault='directed'><node id='1'/><node id='2'/><node id='3'/><edge source='1' target='2'/>\
         <edge source='2' target='3' directed='false'/><edge source='3' target='1'/></graph></graphml>",
        r#"{"directed": true, "nodes": [1, 2, 3], "edges": [[1, 2], [2, 3], [3, 2], [3, 1]]}"#,
    ] {
        assert_eq!(with(content, Direction::AsStated), "1>2 2>3 3>1 3>2", "{content:?}");
        assert_eq!(with(content, Direction::Undirected), "1-2 1-3 2-3", "{content:?}");
    }
    assert_eq!(with("# Directed graph\n2 1\n2 3\n3 4\n", Direction::AsStated), "1-2 2-3 3-4");
    assert_eq!(with("b a\nb c\n", Direction::Directed), "b>a b>c");
    assert_eq!(with("A_\n", Direction::Directed), "0>1 1>0");
    // The example in nauty's description of digraph6.
    assert_eq!(links("&DI?AO?\n").1, "0>2 0>4 3>1 3>4");
    let fixed = "DIMENSION: 2\nEDGE_DATA_SECTION\n1 2\n-1\nFIXED_EDGES\n1 2\n-1\n";
    let hints = Hints { direction: Direction::Directed, ..Hints::default() };
    assert!(read_with(fixed, &hints).unwrap_err().with_flags().contains("FIXED_EDGES"));
}

#[test]
fn columns_settle_a_table_that_could_be_two_graphs() {
    for (content, cause, columns, edges) in [
        (
            "Student,Exam\nAnn,Art\nAnn,Law\nBob,Law\n",
            "two kinds",
            ["student", "exam"],
            "Ann-Art Ann-Law Bob-Law",
        ),
        ("Person,Friend\nAnn,Bob\nBob,Cy\n", "--header", ["Person", "Friend"], "Ann-Bob Bob-Cy"),
        (
            "year,seller,buyer\n2020,a,b\n2021,b,c\n2020,c,a\n",
            "any two of",
            ["seller", "buyer"],
            "a-b a-c b-c",
        ),
        ("w,a,b\n0.5,1,2\n2,2,3\n1,3,1\n", "any two of", ["a", "b"], "1-2 1-3 2-3"),
        ("71,10,20\n72,20,30\n73,30,10\n", "--columns 2,3", ["2", "3"], "10-20 10-30 20-30"),
        ("e1,1,2\ne2,2,3\n", "--columns 2,3", ["2", "3"], "1-2 2-3"),
        ("0.5 1 2\n2 2 3\n0.1 3 1\n", "--columns 2,3", ["2", "3"], "1-2 1-3 2-3"),
        ("from,to,separation\n1,2,2\n", "distances", ["from", "to"], "1-2"),
        ("k,p,q\n1,2,3\n2,3,1\n3,1,2\n", "counts the rows", ["2", "3"], "1-2 1-3 2-3"),
    ] {
        let error = read_with(content, &Hints::default()).unwrap_err();
        assert!(error.with_flags().contains(cause), "{error}");
        let hints = Hints { columns: Some(columns.map(str::to_owned)), ..Hints::default() };
        assert_eq!(read_with(content, &hints).unwrap().1, edges);
    }
}

#[test]
fn a_file_with_two_readings_is_refused_until_an_option_chooses() {
    let none = Hints::default;
    let header = |has| Hints { header: Some(has), ..none() };
    let format = |format| Hints { format: Some(format), ..none() };
    let direction = |direction| Hints { direction, ..none() };
    for (content, option, hints, edges) in [
        ("3 2\n1 2\n1 3\n", "--no-header", header(false), "1-2 1-3 2-3"),
        ("3 2\n1 2\n1 3\n", "contest", format(Contest), "1-2 1-3"),
        ("4\n1 2\n2 3\n", "contest", format(Contest), "1-2 2-3 4"),
        ("from,to\nto,x\nx,from\n", "--no-header", header(false), "from-to from-x to-x"),
        ("from,to\nto,x\nx,from\n", "--header", header(true), "from-x to-x"),
        ("0,1\n5,6\n6,7\n", "--header", header(true), "5-6 6-7"),
        ("0,1\n1,2\n2,3\n", "--no-header", header(false), "0-1 1-2 2-3"),
        ("3 2 9\n1 2 7\n1 3 5\n", "contest", format(Contest), "1-2 1-3"),
        ("3 2\n1 2\n1 3\n0 0\n", "contest", format(Contest), "1-2 1-3"),
        ("3 4\n1 2\n2 3\n3 1\n", "--header", header(true), "1-2 1-3 2-3"),
        ("1 2\n2 3\n0 0\n", "edges", format(Edges), "0 1-2 2-3"),
        ("1.0,a\na,1\n", "edges", format(Edges), "1-a 1.0-a"),
        ("u v\na b\nb c\n", "--header", header(true), "a-b b-c"),
        ("Ann Bob\nCy Di\nDi Ed\n", "--no-header", header(false), "Ann-Bob Cy-Di Di-Ed"),
        ("Graph 1\n1 2\n2 3\n", "--header", header(true), "1-2 2-3"),
        ("Rome,Bern\nBern,ROME\n", "edges", format(Edges), "Bern-ROME Bern-Rome"),
        ("4 4\n2 4\n1 3\n2 4\n1 3\n", "metis", format(Metis), "1-2 1-4 2-3 3-4"),
        (
            "0110\n0010\n0001\n0000\n",
            "--directed",
            direction(Direction::Directed),
            "1>2 1>3 2>3 3>4",
        ),
        ("digraph { a -> b [dir=both] }", "--undirected", direction(Direction::Undirected), "a-b"),
    ] {
        let error = read_with(content, &none()).unwrap_err();
        assert!(error.with_flags().contains(option), "{content:?}: {error}");
        assert_eq!(read_with(content, &hints).unwrap().1, edges, "{content:?}");
    }
}

#[test]
fn a_ring_keeps_its_first_edge_however_late_its_ends_return() {
    let path: String = (1..99).map(|at| format!("{at},{}\n", at + 1)).collect();
    for [u, v] in [["start", "end"], ["from", "to"], ["hub1", "hub2"], ["s", "t"]] {
        let ring = format!("{u},{v}\n{path}99,{u}\n{v},1\n");
        match read_with(&ring, &Hints::default()) {
            Ok((_, edges)) => assert_eq!(edges.split(' ').count(), 101, "{u}"),
            Err(error) => assert!(error.with_flags().contains("--no-header"), "{error}"),
        }
    }
}

#[test]
fn what_is_broken_foreign_or_over_a_limit_is_refused() {
    let deep = |start: &str, open: &str| start.to_owned() + &open.repeat(100_000);
    let side = |letter: char| (0..5000).map(|it| format!("{letter}{it} ")).collect::<String>();
    for (content, cause) in [
        ("DIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n", "closing -1"),
        ("DIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n-1\n2 3\nEOF\n", "after its closing -1"),
        ("from,to\na,\"b\nb,c\n", "quote is not closed"),
        ("4 6\n2 3 4\n1 3 4\n1 2 4\n1 2 2\n", "do not agree"),
        ("1 Ann\n2 Bob\n#\n1 3\n", "no node's id"),
        ("from,to,type\na,b,Directed\nb,c,Directd\n", "neither Directed nor"),
        ("graph { a -> b }", "needs '--'"),
        ("graph { a -- b } graph { c }", "one graph"),
        ("graph [ node [ id 1 ] node [ id 1 ] ]", "two nodes"),
        ("graph [ node [ id 1 ]", "cut short"),
        ("<graphml><graph><node id='a'/>", "cut short"),
        ("<graphml><graph><hyperedge/></graph></graphml>", "hyperedge"),
        ("<!DOCTYPE g [<!ENTITY a 'aa'>]><graphml/>", "entities"),
        ("<?xml version='1.0'?><gexf/>", "GEXF"),
        ("LEDA.GRAPH\nvoid\n", "LEDA"),
        (r#"{"nodes": [{"id": 1}], "adjacency": [[]]}"#, "node-link"),
        (r#"{"nodes": [0, 1, 5], "links": [[0, 2]]}"#, "no node's id"),
        (r#"{"nodes": ["1", "2", "0"], "links": [[0, 1]]}"#, "places"),
        ("{'Ann': ['Art'], 'Bob': ['Art']}", "not a graph's"),
        ("a -> b c\nb -> c\n", "could be a vertex, several"),
        ("*Vertices 99999999999\n", "limit"),
        (&deep("<graphml>", "<a>"), "nesting"),
        (&deep("graph [", "a ["), "nesting"),
        (&deep("graph ", "{"), "nesting"),
        (&deep("{\"nodes\": ", "["), "node-link"),
        (&format!("graph {{ {{{}}} -- {{{}}} }}", side('a'), side('b')), "20,000,000 edges"),
    ] {
        let error = read_with(content, &Hints::default())
            .err()
            .unwrap_or_else(|| panic!("{content:.80} was read"));
        assert!(error.with_flags().contains(cause), "{content:.80}: {error}");
    }
}

#[test]
fn the_refusal_of_two_kinds_gives_the_columns_to_name() {
    let error = load("student,exam\nAnn,Maths\nBob,Maths\nAnn,Latin\n").unwrap_err().with_flags();
    assert!(error.ends_with("(--columns 'student,exam' or --no-header)"), "{error}");
}
