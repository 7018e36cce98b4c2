//! The formats of a graph, and writing one.

use statesearch::capability::{Indexed, Writable};
use statesearch::input;
use statesearch::puzzles::graph::{Graph, Options};
use statesearch::{DEAD_END, Problem};

use crate::support::{run, seeds};

/// The options, the input, the answer, and a part of the notes.
const READ: &[(&str, &str, &str, &str)] = &[
    ("--to B", "start A\ngoal C\nedge A B 1\nedge B C 1", "1", ""),
    ("", "start //a\ngoal \"#1\" #1\nedge //a \"#1\" 4 // far", "4", ""),
    ("", "Part 1\nstart 1\ngoal 2\nedge 1 2 4\nThe end", "4", "title"),
    ("--from R --to P --undirected", "P Q 4\nQ R 3", "7", ""),
    ("--from R --to P", "P Q 4\nQ R 3", "-1", "--undirected"),
    ("--from a --to c", "# pairs\na\tb\nb\tc", "2", "each costs 1"),
    ("--from a --explore", "a b 1\nb c 1", "3", ""),
    ("--from start --to goal", "start a\na goal\ngoal b", "2", ""),
    ("--from a --to c", "Roads of Rome\n\na -> b 1e1 # long\nb -> c 0.5", "10.5", "title"),
    ("--from 1 --to 3", "1 2 4\n2 3 1\n3 edges in all", "5", "line 3: skipped"),
    // Arrows and dashes.
    ("--from a --to d", "a → b\nb => c;\nc --> d", "3", ""),
    ("--from a --to d", "a->b 1\nb-> c 2\nc ->d 4", "7", ""),
    ("--from a --to c", "b <- a: 1\nc <-> b: 2\nc -> a: 1", "3", ""),
    ("--from 3 --to 1", "1-2\n2 — 3", "2", ""),
    ("--from Saint-Lô --to Caen", "Saint-Lô->Caen 6", "6", ""),
    ("--from 0 --to 2", "0 1 {}\n1 2 {'color': 'red', 'weight': 2.5}", "3.5", ""),
    // Tables.
    ("--from a --to c", "km;id;to;from\n1;7;New York;a\n2;8;c;\"New York\"", "3", "2 is not read"),
    ("--from a --to b", "City A,City B,Miles\na,b,0.30000000000000004", "0.3", "rounded"),
    ("--from A --to C", "id,source,target\n10,A,B\n20,B,C", "2", "column 1 is not read"),
    ("--from A --to C", ",source,target\n10,A,B\n20,B,C", "2", "column 1 is not read"),
    ("--from 1 --to 3", "#,source,target\n10,1,2\n20,2,3", "2", "column 1 is not read"),
    ("--from A --to C", "source,target,year\nA,B,1999\nB,C,2001", "2", "each costs 1"),
    ("--from A --to C", "from,to,price\nA,B,10\nB,C,20", "30", "3 is taken as the cost"),
    ("--from A --to B", "edge_id,from,to,Time (s)\n7,A,B,10", "10", "4 is taken as the cost"),
    ("--from A --to B", "one,other,toll\nA,B,10 # dear", "10", ""),
    ("--from A --to B", "to_stop,from_stop,time\nB,A,4", "4", ""),
    ("--from n1 --to n3", "n1,n2\nn2,n3", "2", "it is an edge"),
    ("--from n2 --to n3", "n2,n1\nn1,n3", "2", "it is an edge"),
    ("--from n1 --to n3", "n1 -> n2\nn2 -> n3", "2", ""),
    ("--from A --to C", "A, \"B, b\", 1\n \"B, b\", C, 2", "3", ""),
    ("--from a --to z", "a,start\nstart,end\nend,z", "3", ""),
    ("--from start --to end", "start,end,weight\nstart,a,2\na,end,3", "5", ""),
    ("--from 4 --to 3", "source,target\n4,3\n1,2\n2,3\n3,4", "1", ""),
    ("--from A --to C", "A\tNew York\nNew York\tC", "2", ""),
    // Names that begin as comments do.
    ("--from A --to C", "A,B,3\nB,#1,4\n#1,C,4\nB,C,100", "11", "line 3: this is taken as an"),
    ("--from A --to C", "%y C 1\n#2 %y 2\nA #2 4\nA C 9", "7", "as an edge"),
    ("--from #a --to C", "#a,B\nB,C", "2", "taken as an edge"),
    ("--from A --to C", "A,B,3\n#A,C,1\nB,C,4", "7", "line 2: skipped as a comment"),
    // Arrays.
    ("--from 1 --to 3", "times = [[1,2,4],\n  [2,3,1]], n = 3", "5", ""),
    ("--from a --to b", "[('a', 'b', 2)]", "2", ""),
    // Counts.
    ("--from 1 --to 3", "3 2\n1 2\n2 3", "2", ""),
    ("--from 3 --to 2", "3 2\n1 -> 2\n2 -> 3", "-1", ""),
    ("--from 3 --to 2 --input-format edges", "3 2\n1 2\n2 3", "1", ""),
    ("--from 1 --to 3", "3 2\n1 3\n1 2\n2 3", "2", ""),
    ("--from 1 --to 4", "4 1\n1 2 5", "-1", "no edge touches \"4\""),
    ("", "3\n2\n1 2 5\n2 3 1\n1 3\nEND", "6", "taken as the file's start"),
    ("", "3 2 1 3\n1 2\n2 3", "2", ""),
    ("--from 3 --to 1", "c two-way\np edge 3 2\nn 1 7\ne 1 2\ne 2 3", "2", "not read"),
    ("--from 1 --to 2 --all-best", "p edge 2 1\ne 1 2\ne 2 1", "1", ""),
    ("", "p sp 3 2\nn 1 s\nn 3 t\na 1 2 4\na 2 3 3", "7", ""),
];

/// The options, the input, and a part of the one error.
const REFUSED: &[(&str, &str, &str)] = &[
    ("", "road Mill Cove 1\nstart Mill\ngoal Cove", "line 1: unknown keyword \"road\""),
    ("", "egde a b 1\nstart a\ngoal b", "line 1: unknown keyword \"egde\""),
    ("", "source c\nstart a\ngoal c", "line 1: unknown keyword \"source\""),
    ("", "start a\ngoal b\nedge a b -1", "line 3: the cost \"-1\" is negative"),
    ("", "start a\ngoal b\nedge a b 1,5", "line 3: the cost \"1,5\" is not a number"),
    ("", "start a\ngoal b\nedge a b 18446744073709551616", "is too large"),
    ("", "start a\ngoal b\nh B 1", "line 3: \"B\" has an estimate, but"),
    ("", "start a\nedge a b 1", "names no goal"),
    ("", "a b 1\nb c 1", "add --from"),
    ("--from a --to c", "a b x\nb c 1\na c 5", "line 1: the cost"),
    ("--from a --to c", "a b\nb c 1\na c 5", "line 1: expected 3 columns"),
    ("--from a --to c", "a b 1\nsome more words\nb c 1", "line 2: the cost"),
    ("--from a --to c", "a b 1\na c 5\nb c one", "line 3: the cost"),
    ("--from a --to c", "a,b,1\nb,,1", "line 2: expected 3 columns"),
    ("--from a --to b", "a b {'length': 3}\nb c {'length': 3}", "line 1"),
    ("--from a --to b", "from,to,Kosten\na,b,5", "line 1: it is unclear whether"),
    ("--from a --to b", "from,to,distance,time\na,b,5,6", "line 1: it is unclear whether"),
    ("--from a --to c", "from,to,price\na,b,n/a\nb,c,2", "line 2: the cost"),
    ("--from a --to to", "to,from,note\na,to,x", "line 1: this may be a header or an edge"),
    ("--from a --to b", "a,#1,2\n#1,b,x", "line 2: the cost"),
    ("--from #1 --to #2", "#1 #2 3", "line 1: there is no edge"),
    ("--from 1 --to 2", "e = [[1,2]]\nq = [[2,1]]", "line 2: there is a second array"),
    ("--from 1 --to 3", "3 3\n1 2 4\n2 3 3", "line 1: 3 edges are announced, but 2"),
    ("--from 1 --to 3", "p sp 3 1\na 1 4 2", "line 2: there is no node 4"),
    ("--from 1 --to 3", "3 1\n1 2\n2 3", "--input-format"),
    ("--from 1 --to 3", "3 2 1\n1 2 4\n2 3 3", "--input-format"),
    ("--from 1 --to 3", "1: 2 3\n2: 3 1", "adjacency list"),
    ("--from 0 --to 1", "0 1 4\n1 0 2\n4 2 0", "adjacency matrix"),
    ("--from a --to b", "digraph G {\na -> b;\n}", "DOT"),
    ("--from 1 --to 2", "%%MatrixMarket matrix\n2 2 1\n2 1 5", "Matrix Market"),
    ("--from 1 --to 2", "*Vertices 2\n*Edges\n2 1 5", "Pajek"),
    (
        "--from 1 --to 2",
        "NAME: two\nNODE_COORD_SECTION\n1 2 5\n2 7 1",
        "line 2: this seems to be a TSPLIB",
    ),
];

#[test]
fn each_format_is_read() {
    let wrong = READ.iter().filter_map(|&(words, input, answer, note)| {
        let ran = run(format!("graph --format judge {words}").trim(), input);
        let is_right = ran.status == 0 && ran.out.trim() == answer && ran.err.contains(note);
        (!is_right).then(|| format!("{words} {input:?}: {} {}\n", ran.out, ran.err))
    });
    assert_eq!(String::from_iter(wrong), "");
}

#[test]
fn what_is_faulty_or_unclear_is_refused() {
    let wrong = REFUSED.iter().filter_map(|&(words, input, cause)| {
        let ran = run(format!("graph --format judge {words}").trim(), input);
        let is_right = ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause);
        (!is_right).then(|| format!("{words} {input:?}: {} {}\n", ran.out, ran.err))
    });
    assert_eq!(String::from_iter(wrong), "");
}

/// What can be seen from the start, in a form that depends on neither node numbers nor the unit.
fn facts(graph: &Graph, start: usize) -> Vec<String> {
    let in_billionths = |cost| match cost {
        DEAD_END => cost,
        _ => cost * (1_000_000_000 / graph.cost_unit()),
    };
    let (mut reached, mut facts) = (vec![start], Vec::new());
    let about = |node| (graph.is_goal(&node), in_billionths(graph.heuristic(&node)));
    while let Some(&node) = reached.get(facts.len()) {
        let mut fact = format!("{:?}", about(node));
        graph.successors(&node, |edge, next| {
            fact += &format!(" {edge} {}", in_billionths(graph.cost(&node, &edge)));
            if !reached.contains(&next) {
                reached.push(next);
            }
        });
        facts.push(fact);
    }
    facts
}

#[test]
fn written_graphs_read_back_as_a_batch() {
    let parts = [
        "a", "7", " ", "\"", "'", "#", "\\", "\n", "\t", "//", "<-", "->", ",", "start", "edge",
        "graph", "inf", "東", "[[", "%",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..seeds(200) {
        let mut name = |_| {
            String::from_iter((0..random.usize(1..4)).map(|_| parts[random.usize(..parts.len())]))
        };
        let mut names = Vec::from_iter((0..5).map(|n| serde_json::json!(name(n)).to_string()));
        names.sort();
        names.dedup();
        let (first, last) = (&names[0], &names[names.len() - 1]);
        let estimate = random.choice(["0.5", "3", "inf"]).unwrap();
        let mut text = format!("start {first}\ngoal {last}\nh {first} {estimate}\n");
        for _ in 0..random.usize(..8) {
            let [from, to] = [(); 2].map(|()| &names[random.usize(..names.len())]);
            let cost = random.choice(["0", "2", "1.05", "0.000000001"]).unwrap();
            text += &format!("{} {from} {to} {cost}\n", random.choice(["edge", "link"]).unwrap());
        }
        let graph = Graph::parse(&text).unwrap();
        let written = Vec::from_iter((0..graph.index_len()).map(|node| graph.write(&node)));
        let (batch, options) = (written.join("\n# another\n"), Options::default());
        let formats = Graph::formats_for(&batch, &options).unwrap();
        let entries = input::read(&batch, &formats, &options, None).entries;
        assert_eq!(entries.len(), written.len(), "{batch}");
        for (node, entry) in entries.into_iter().enumerate() {
            let again = entry.unwrap().puzzle;
            let starts = Vec::from_iter(again.starts());
            assert_eq!(starts.len(), 1);
            assert_eq!(facts(&again, starts[0]), facts(&graph, node), "{text}");
        }
    }
}
