//! Solves L·x = b, where L is the Laplacian of a connected graph with weights, from its links alone.
//!
//! Conjugate gradients are quick where everyone is a few games from everyone, and slow along a chain.
//! Elimination is the other way round. So it takes out the nodes that have few links, and guides them.
//! Where many links run along a chain, a small graph of whole regions guides them too.

use std::{
    array,
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, VecDeque},
};

const REGIONS: usize = 48;

/// A node's neighbours, in rising order, each with its weight.
pub type Links = Vec<(usize, f64)>;

pub struct Laplacian {
    graph: Vec<Links>,
    /// The nodes that were taken out, in order, each with the shares of the neighbours that it had left.
    steps: Vec<(usize, Links)>,
    /// One over the sum of each node's weights, when it was taken out or else at the end.
    inverses: Vec<f64>,
    /// If nodes are left: each node's region, and the graph of the regions.
    regions: Option<(Vec<usize>, Box<Laplacian>)>,
}

/// Several columns side by side, which the processor works on at once.
type Block<const N: usize> = Vec<[f64; N]>;

impl Laplacian {
    /// Takes out nodes for as long as one has at most so many links.
    pub fn new(graph: &[Links], most_links: usize) -> Laplacian {
        let (mut left, mut is_out) = (graph.to_vec(), vec![false; graph.len()]);
        let mut counts = Vec::from_iter(graph.iter().map(Vec::len));
        let mut queue = BinaryHeap::from_iter(counts.iter().copied().zip(0..).map(Reverse));
        let (mut steps, mut inverses) = (Vec::new(), vec![0.0; graph.len()]);
        let inverse = |links: &Links, is_out: &[bool]| {
            let sum: f64 = links.iter().filter(|link| !is_out[link.0]).map(|link| link.1).sum();
            if sum > 0.0 { sum.recip() } else { 0.0 }
        };
        while let Some(Reverse((count, node))) = queue.pop().filter(|next| next.0.0 <= most_links) {
            if is_out[node] || count != counts[node] {
                continue;
            }
            let mut links = std::mem::take(&mut left[node]);
            links.retain(|link| !is_out[link.0]);
            (is_out[node], inverses[node]) = (true, inverse(&links, &is_out));
            // Each two of its neighbours get the link that it made between them.
            for &(first, weight) in &links {
                for &(second, other) in links.iter().filter(|link| link.0 != first) {
                    let added = weight * other * inverses[node];
                    match left[first].binary_search_by_key(&second, |link| link.0) {
                        Ok(place) => left[first][place].1 += added,
                        Err(place) => {
                            left[first].insert(place, (second, added));
                            counts[first] += 1;
                        }
                    }
                }
                counts[first] -= 1;
                queue.push(Reverse((counts[first], first)));
            }
            links.iter_mut().for_each(|link| link.1 *= inverses[node]);
            steps.push((node, links));
        }
        for node in (0..graph.len()).filter(|&node| !is_out[node]) {
            inverses[node] = inverse(&left[node], &is_out);
        }
        let regions = (steps.len() < graph.len()).then(|| regions(graph));
        Laplacian { graph: graph.to_vec(), steps, inverses, regions }
    }

    /// Whether every node was taken out, so that one round solves it.
    pub const fn is_exact(&self) -> bool {
        self.regions.is_none()
    }

    /// Each column of `rest` must sum to zero. `None` if what is left unexplained does not fall to
    /// `tolerance` of what it was, in squares.
    pub fn solve<const N: usize>(&self, mut rest: Block<N>, tolerance: f64) -> Option<Block<N>> {
        let ratio = |above: [f64; N], below: [f64; N]| -> [f64; N] {
            array::from_fn(|i| if below[i] > 0.0 { above[i] / below[i] } else { 0.0 })
        };
        let (mut found, mut other) = (vec![[0.0; N]; rest.len()], rest.clone());
        self.guess(&mut other);
        let (mut way, start) = (other.clone(), dot(&rest, &other));
        let mut left = start;
        for _ in 0..1000 + 2 * rest.len() {
            if (0..N).all(|i| left[i] <= tolerance * start[i].abs()) {
                return Some(found);
            }
            for ((links, own), image) in self.graph.iter().zip(&way).zip(&mut other) {
                let (mut sum, mut total) = ([0.0; N], 0.0);
                for &(node, weight) in links {
                    add(&mut sum, way[node], [weight; N]);
                    total += weight;
                }
                *image = array::from_fn(|i| total * own[i] - sum[i]);
            }
            let length = ratio(left, dot(&way, &other));
            for node in 0..rest.len() {
                add(&mut found[node], way[node], length);
                add(&mut rest[node], other[node], length.map(|length| -length));
                other[node] = rest[node];
            }
            self.guess(&mut other);
            let before = std::mem::replace(&mut left, dot(&rest, &other));
            let kept = ratio(left, before);
            for (way, guess) in way.iter_mut().zip(&other) {
                *way = array::from_fn(|i| guess[i] + kept[i] * way[i]);
            }
        }
        None
    }

    /// Solves it as though the nodes that are left had no links among them, and adds what the regions say.
    fn guess<const N: usize>(&self, values: &mut [[f64; N]]) {
        let mut broad = [[0.0; N]; REGIONS];
        if let Some((regions, graph)) = &self.regions {
            regions
                .iter()
                .zip(&*values)
                .for_each(|(&region, &value)| add(&mut broad[region], value, [1.0; N]));
            graph.guess(&mut broad);
        }
        for (node, links) in &self.steps {
            let own = values[*node];
            links.iter().for_each(|&(other, share)| add(&mut values[other], own, [share; N]));
        }
        for (value, inverse) in values.iter_mut().zip(&self.inverses) {
            *value = value.map(|value| value * inverse);
        }
        for (node, links) in self.steps.iter().rev() {
            let mut own = values[*node];
            links.iter().for_each(|&(other, share)| add(&mut own, values[other], [share; N]));
            values[*node] = own;
        }
        for (&region, value) in self.regions.iter().flat_map(|(regions, _)| regions).zip(values) {
            add(value, broad[region], [1.0; N]);
        }
    }
}

/// Each node joins the nearest of some that are evenly spaced.
fn regions(graph: &[Links]) -> (Vec<usize>, Box<Laplacian>) {
    let mut queue =
        VecDeque::from_iter((0..REGIONS).map(|region| (region * graph.len() / REGIONS, region)));
    let mut regions = vec![REGIONS; graph.len()];
    while let Some((node, region)) = queue.pop_front() {
        if regions[node] == REGIONS {
            regions[node] = region;
            queue.extend(graph[node].iter().map(|link| (link.0, region)));
        }
    }
    let mut between = vec![BTreeMap::new(); REGIONS];
    for (links, &region) in graph.iter().zip(&regions) {
        for &(other, weight) in links.iter().filter(|link| regions[link.0] != region) {
            *between[region].entry(regions[other]).or_default() += weight;
        }
    }
    let between = Vec::from_iter(between.into_iter().map(Links::from_iter));
    (regions, Box::new(Laplacian::new(&between, REGIONS)))
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f64; N], values: [f64; N], factors: [f64; N]) {
    *sum = array::from_fn(|i| sum[i] + values[i] * factors[i]);
}

pub fn dot<const N: usize>(first: &[[f64; N]], second: &[[f64; N]]) -> [f64; N] {
    let mut sum = [0.0; N];
    first.iter().zip(second).for_each(|(&a, &b)| add(&mut sum, a, b));
    sum
}
