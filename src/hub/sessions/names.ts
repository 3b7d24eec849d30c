import { createHash } from 'node:crypto'

const NAMES =
  `Bramble Clover Fennel Hazel Juniper Maple Nettle Olive Pebble Quince Rowan Sorrel Thistle Willow Yarrow Acorn
  Barley Cricket Dandy Ember Fig Ginger Heather Ivy Jasper Kelp Lentil Mallow Nutmeg Oak Parsnip Radish Saffron Tansy Umber
  Vetch Walnut Alder Basil Chive Damson Elder Fern Gorse Holly Iris Kale Linden Medlar Nib Orchid Poppy Reed Sage Teasel
  Violet Wren Aspen Burdock Cobble Dill Endive Flax Garnet Hops Indigo Kernel Lupin Moss Nectar Oats Pippin Quill Russet
  Sprout Turnip Vale Wicker Birch Cedar Dewdrop Eddy Furrow Gourd Hay Inkcap Lichen Millet Newt Otter Plum Rye Sedge Tuft`.split(
    /\s+/,
  )

/** A name that is easy to say and to type, and that no buddy in sight has. It follows from the id, so two hubs agree. */
export function freeName(id: string, taken: Set<string>): string {
  const turn = createHash('sha256').update(id).digest().readUInt32BE()
  for (let n = 0; ; n++) {
    const round = Math.floor(n / NAMES.length)
    const name = `${NAMES[(turn + n) % NAMES.length]}${round > 0 ? round + 1 : ''}`
    if (!taken.has(name)) return name
  }
}
