//! Counts of move sequences from the start, as other programs give them.

use super::*;

/// Counts for depth 1, 2, 3 and so on. An extra move is a ply of its own.
#[rustfmt::skip]
const COUNTS: &[(&str, &[u64])] = &[
    // OpenSpiel 2.0.2
    ("kalah", &[6, 35, 185, 942, 4690, 23233, 114430, 563055, 2763490, 13519607]),
    // KWARC/kalah-game
    ("kalah:early_end=on", &[6, 35, 185, 942, 4690, 23233, 114430, 563055, 2763490, 13519607]),
    ("kalah:seeds=3", &[6, 35, 182, 904, 4243, 19418, 87103, 387726]),
    ("kalah:seeds=6", &[6, 35, 190, 1056, 5882, 32243, 177827, 962153]),
    ("kalah:pits=4", &[4, 15, 51, 181, 644, 2203, 7470, 24423, 77210, 239667]),
    ("kalah:pits=3,seeds=3", &[3, 8, 19, 48, 120, 280, 610, 1283, 2565, 4962, 9236, 16665]),
    ("kalah:pits=3,seeds=3,early_end=on",
        &[3, 8, 19, 48, 120, 280, 602, 1254, 2498, 4843, 8985, 16224]),
    // girving/kalah
    ("kalah:empty_capture=on",
        &[6, 35, 185, 942, 4685, 23169, 113959, 559885, 2743126, 13394138, 65110546]),
    ("kalah:seeds=6,empty_capture=on",
        &[6, 35, 190, 1056, 5882, 32243, 177804, 961846, 5194136, 27642361]),
    ("kalah:pits=3,seeds=3,empty_capture=on",
        &[3, 8, 19, 48, 120, 280, 610, 1276, 2530, 4824, 8773, 15382]),
    // Aalina
    ("oware", &[6, 36, 190, 1014, 5219, 27332, 139157, 711414, 3592872, 18137964, 91558687]),
    // yernarsha/togyz_js
    ("toguz", &[9, 73, 613, 5199, 43184, 360035, 3003052, 25166174, 210521787]),
    // ansarzeinulla/Bestemshe
    ("bestemshe",
        &[5, 21, 91, 407, 1761, 7782, 34285, 153588, 685630, 3084201, 13861250, 62304736]),
];

fn check_counts_up_to(most: u64) {
    for (name, known) in COUNTS {
        let known = &known[..known.partition_point(|&count| count <= most)];
        assert_eq!(start(name).count_sequences(known.len()), known, "{name}");
    }
}

#[test]
fn counts_up_to_four_million_agree() {
    check_counts_up_to(4_000_000);
}

#[test]
#[ignore = "slow: it counts 500 million sequences"]
fn every_count_agrees() {
    check_counts_up_to(u64::MAX);
}
