//! In a critter's window: its genotypes, what their forms change, and which copy came from which parent.

use egui::{Align2, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::config::{Form, Gene, Genotype, Genotypes, World};
use crate::picture::graphics::palette::Palette;
use crate::picture::map::gene_style::GeneStyle;
use crate::picture::map::scene;
use crate::picture::map::shapes::Look;
use crate::window::runner::Watch;
use crate::window::widgets::controls::Tip;
use crate::window::widgets::paint::{self, colour};

const ROW_HEIGHT: f32 = 38.0;
const HEADING_HEIGHT: f32 = 36.0;
const HEADING_WIDTH: f32 = 62.0;

/// The id and the genotype of each parent of a mating.
type Parents = [(u64, Genotype); 2];

pub fn show(ui: &mut Ui, world: &World, watch: &Watch, palette: &Palette) {
    let Some(heritage) = &watch.heritage else { return };
    for (place, gene) in world.genes_of(watch.critter.species) {
        let (own, form) =
            (heritage.genes.0[place], gene.form_of(heritage.genes.0[place]).map(|form| &gene.forms[form]));
        ui.add_space(4.0);
        let named = form.map(|form| format!(", {}", form.name)).unwrap_or_default();
        ui.label(RichText::new(format!("{}: {}{named}", gene.name, gene.spell(own))).strong());
        ui.label(changes_in_words(form, watch.region, world));
        let parents: Vec<(u64, Genotype)> = (0..2)
            .filter_map(|nth| Some((watch.critter.parents[nth]?, heritage.parents_genes[nth].0[place])))
            .collect();
        if let (Ok(parents), 2) = (Parents::try_from(&parents[..]), gene.copies) {
            punnett_square(ui, world, &GeneStyle::of(world, place, palette), parents, own, palette);
        }
        if !parents.is_empty() {
            ui.label(origin_in_words(gene, &parents, own));
        }
    }
}

/// What a form changes in the `region` where the critter is, and in others.
fn changes_in_words(form: Option<&Form>, region: Option<usize>, world: &World) -> String {
    let values = form.iter().flat_map(|form| &form.values).map(|value| {
        let place = match value.region {
            None => String::new(),
            Some(own) => {
                format!(" in {}{}", world.regions()[own].name, if Some(own) == region { " (here)" } else { "" })
            }
        };
        format!("{} {}{place}", value.key.replace('_', " "), value.value.bare())
    });
    match values.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => "It has its species' values.".into(),
        values => format!("This form has {values}."),
    }
}

fn origin_in_words(gene: &Gene, parents: &[(u64, Genotype)], own: Genotype) -> String {
    let name = |allele: usize| &*gene.alleles[allele].name;
    let from = |allele: usize, (id, genotype): (u64, Genotype)| match genotype.copies().contains(&allele) {
        true => format!("{} from {id}", name(allele)),
        false => format!("{} by mutation of a copy from {id}", name(allele)),
    };
    match (parents, own.copies()) {
        (&[first, second], [one, other]) if gene.copies == 2 => {
            format!("It has {}, and {}.", from(one, first), from(other, second))
        }
        _ => {
            let theirs = parents.iter().map(|&(id, genotype)| format!("{id} has {}", gene.spell(genotype)));
            let is_inherited = parents.iter().any(|(_, genotype)| genotype.sorted() == own.sorted());
            let mutation = if is_inherited { "" } else { " Its own has mutated." };
            format!("Its parent {}.{mutation}", theirs.collect::<Vec<_>>().join(", and "))
        }
    }
}

/// A column for each copy of the first parent, and a row for each of the second. The squares that give `own` are lit.
fn punnett_square(ui: &mut Ui, world: &World, style: &GeneStyle, parents: Parents, own: Genotype, palette: &Palette) {
    let size = vec2(ui.available_width().min(300.0), HEADING_HEIGHT + 2.0 * ROW_HEIGHT);
    let (room, response) = ui.allocate_exact_size(size, Sense::hover());
    response.tip(
        "A Punnett square. Each parent gives one of its two copies, by chance, so the four squares are equally likely. \
         Those that give this critter's copies are lit.",
    );
    let (painter, gene, font) = (ui.painter(), style.gene, paint::font(ui.ctx(), 13.0));
    let (corner, square) =
        (room.min + vec2(HEADING_WIDTH, HEADING_HEIGHT), vec2((size.x - HEADING_WIDTH) / 2.0, ROW_HEIGHT));
    let write = |at, text: &str, ink| painter.text(at, Align2::CENTER_CENTER, text, font.clone(), colour(ink));
    let [(first, columns), (second, rows)] = parents.map(|(id, genotype)| (id, genotype.sorted().copies()));
    write(corner + vec2(square.x, -28.0), &format!("parent {first}"), palette.muted);
    write(corner + vec2(-HEADING_WIDTH / 2.0, -26.0), "parent", palette.muted);
    write(corner + vec2(-HEADING_WIDTH / 2.0, -11.0), &second.to_string(), palette.muted);
    for nth in 0..2 {
        let middle = nth as f32 + 0.5;
        write(corner + vec2(square.x * middle, -10.0), &gene.alleles[columns[nth]].name, palette.ink);
        write(corner + vec2(-HEADING_WIDTH / 2.0, square.y * middle), &gene.alleles[rows[nth]].name, palette.ink);
    }
    let body = scene::figure(world, gene.species, false, palette);
    for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let genotype = Genotype::new([columns[column], rows[row]]);
        let rect = Rect::from_min_size(corner + square * vec2(column as f32, row as f32), square).shrink(1.5);
        let (fill, edge) = match genotype == own {
            true => (ui.visuals().selection.bg_fill, Stroke::new(2.0, colour(palette.accent))),
            false => (egui::Color32::TRANSPARENT, Stroke::new(1.0, colour(palette.rule))),
        };
        painter.rect(rect, 4.0, fill, edge, StrokeKind::Inside);
        let mut genes = Genotypes::default();
        genes.0[style.number] = genotype;
        let look = Look::Critter(style.by_genotype(body, genes));
        paint::cell(painter, Some(look), rect.left_center() + vec2(17.0, 0.0), 26.0, palette);
        let form = gene.form_of(genotype).map(|form| &*gene.forms[form].name);
        let left = rect.left_center() + vec2(33.0, 0.0);
        let line = |down: f32, text: &str, ink| {
            paint::text_within(painter, left + vec2(0.0, down), rect.right() - left.x, text, font.clone(), ink);
        };
        line(if form.is_some() { -8.0 } else { 0.0 }, &gene.spell(genotype), palette.ink);
        form.into_iter().for_each(|form| line(8.0, form, palette.muted));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_copy_is_traced_to_its_parent_or_to_a_mutation() {
        let world = World::built_in("mendel").unwrap();
        let gene = &world.genes()[0];
        let [pure, hybrid, pale] = ["D/D", "D/d", "d/d"].map(|text| gene.parse(text).unwrap());
        assert_eq!(origin_in_words(gene, &[(7, hybrid), (9, pale)], hybrid), "It has D from 7, and d from 9.");
        let mutant = origin_in_words(gene, &[(7, hybrid), (9, pure)], hybrid);
        assert_eq!(mutant, "It has D from 7, and d by mutation of a copy from 9.");
        assert_eq!(origin_in_words(gene, &[(7, pure)], hybrid), "Its parent 7 has D/D. Its own has mutated.");
    }
}
