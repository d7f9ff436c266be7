//! Finds the history that a client copies into a new file when a session is resumed or forked, so that it counts once.
//!
//! Transcripts that hold one another's first event are a family. Each family is read once more, oldest first, so the
//! cost is linear in its size.

use std::collections::{BTreeMap, HashMap, HashSet};

use demur_formats::fingerprint;

use crate::groups::Group;
use crate::stream::{CHUNK_BYTES, Stream};
use crate::{Host, Log};

/// A log's group, and its position there.
type Place = (usize, usize);

/// Sets `copied` on each transcript that has not been compared yet, and restarts the groups in which that changed.
pub(crate) fn compare(groups: &mut [Group], host: &dyn Host) {
    let mut changed = HashSet::new();
    let mut unsettled = HashSet::new();
    for family in families(groups) {
        let (mut history, mut sessions, mut endings) = (HashSet::new(), HashSet::new(), HashSet::new());
        for (group, index) in family {
            let ending = groups[group].replay.tracks[index].last;
            let log = &mut groups[group].logs[index];
            let prints = fingerprints(log, host);
            // No client makes two finished files that are the same, so those are left alone.
            let repeats_a_file = !log.grows() && !endings.insert(ending) && endings.len() == 1;
            if !log.compared && !repeats_a_file {
                let copied = prints.iter().take_while(|print| history.contains(*print)).count();
                if copied > log.copied {
                    (log.copied, log.continues) = (copied, sessions.contains(&log.head.session));
                    changed.insert(group);
                }
                // The client may still be writing the copy.
                if log.grows() && copied == prints.len() {
                    unsettled.insert((group, index));
                }
            }
            history.extend(prints);
            sessions.insert(log.head.session.clone());
        }
    }
    for (position, group) in groups.iter_mut().enumerate() {
        for (index, log) in group.logs.iter_mut().enumerate() {
            log.compared = !unsettled.contains(&(position, index));
        }
        if changed.contains(&position) {
            group.restart(host);
        }
    }
}

/// The families that have a new member, each oldest first.
fn families(groups: &[Group]) -> Vec<Vec<Place>> {
    let log = |(group, index): Place| &groups[group].logs[index];
    let track = |(group, index): Place| &groups[group].replay.tracks[index];
    let places = groups.iter().enumerate().flat_map(|(at, it)| (0..it.replay.tracks.len()).map(move |i| (at, i)));
    let places: Vec<_> = places.filter(|&place| log(place).may_be_copied() && log(place).has_events()).collect();

    // A union-find over the logs, in which each origin stands for the first log that opens with it.
    let mut openers = HashMap::new();
    let mut leaders: Vec<_> = (0..).zip(&places).map(|(n, &it)| *openers.entry(log(it).origin).or_insert(n)).collect();
    for (member, &place) in places.iter().enumerate() {
        for &opener in track(place).origins_met.iter().filter_map(|&origin| openers.get(&Some(origin))) {
            let (own, other) = (leader(&mut leaders, member), leader(&mut leaders, opener));
            leaders[own.max(other)] = own.min(other);
        }
    }
    let mut families: BTreeMap<usize, Vec<Place>> = BTreeMap::new();
    for (member, &place) in places.iter().enumerate() {
        families.entry(leader(&mut leaders, member)).or_default().push(place);
    }

    let age = |&place: &Place| {
        let (log, track) = (log(place), track(place));
        (!log.compared, log.copied > 0, track.marked_as_copy, log.head.started, track.last.0, track.stream.used, place)
    };
    let needs_reading = |family: &Vec<Place>| {
        let may_be_copy = |&place: &Place| log(place).grows() || track(place).last != track(family[0]).last;
        family.iter().any(|&place| !log(place).compared) && family[1..].iter().any(may_be_copy)
    };
    let mut families: Vec<_> = families.into_values().filter(needs_reading).collect();
    families.iter_mut().for_each(|family| family.sort_by_key(age));
    families
}

fn leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}

fn fingerprints(log: &Log, host: &dyn Host) -> Vec<u64> {
    let (mut stream, mut buffer, mut prints) = (Stream::default(), vec![0; CHUNK_BYTES], Vec::new());
    while stream.wants_read(log, i64::MAX) {
        stream.read(log, host, &mut buffer);
        prints.extend(std::iter::from_fn(|| stream.pop(log)).map(|entry| fingerprint(&entry.event)));
    }
    prints
}
