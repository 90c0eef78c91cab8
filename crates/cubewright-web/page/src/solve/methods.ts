export interface Method {
  name: string;
  label: string;
  sizes: number[];
  metrics: Metric[];
}

const METRIC_LABELS = {
  htm: "face turns",
  qtm: "quarter turns",
  stm: "slice turns",
  sstm: "single layers",
  ssqtm: "layer quarters",
  atm: "axial turns",
  aqtm: "axial quarters",
};

type Metric = keyof typeof METRIC_LABELS;

export const METRICS = Object.keys(METRIC_LABELS) as Metric[];

export function metricOption(metric: Metric): HTMLOptionElement {
  return new Option(`${metric}: ${METRIC_LABELS[metric]}`, metric);
}

function method(name: string, label: string, sizes = [3], metrics = METRICS): Method {
  return { name, label, sizes, metrics };
}

/** The first for a size is its default, and so is a method's first metric. */
const METHODS = [
  method("two-phase", "Two-phase"),
  method("optimal", "Optimal", [2, 3], ["htm", "qtm", "stm", "sstm", "ssqtm"]),
  method("thistlethwaite", "Thistlethwaite"),
  method("thistlethwaite-blocks", "Thistlethwaite blocks"),
  method("kloosterman", "Kloosterman"),
  method("reid", "Reid"),
  method("kunkle-cooperman", "Kunkle–Cooperman"),
  method("cfop", "CFOP"),
  method("lbl", "Layer by layer"),
  method("m2", "M2, blind"),
  method("pochmann", "Pochmann, blind"),
  method("cascade", "Cascade", [4], ["htm", "ssqtm"]),
  method("search", "Search", [4], ["htm", "ssqtm"]),
  method("reduction", "Reduction", [4]),
  method("commutators", "Commutators", [2, 4, 5, 6, 7]),
];

export function methodsFor(size: number): Method[] {
  return METHODS.filter(({ sizes }) => sizes.includes(size));
}
