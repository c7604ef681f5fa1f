// How near each main kernel comes to what this machine can do in WebAssembly: move memory, or multiply and add.
import { inTurn, median, millisecondsFor, print } from "./timing.mjs";
import { loadKernels } from "./workloads.mjs";

/** The bytes that each must move and the operations that it does for a cell, counted from its source. */
const costsAt = (size) => ({
  stream: { bytes: 12, operations: 2 },
  multiplyAndAdd: { bytes: 0, operations: 96 },
  relax: { bytes: 12, operations: 8 },
  trace: { bytes: 24, operations: 75 },
  carry: { bytes: 52, operations: 62 },
  fourier: { bytes: 64, operations: 20 * Math.log2(size) },
});

export async function roofline() {
  const { Kernels } = await loadKernels();
  for (const size of [512, 2048]) {
    const kernels = new Kernels(size);
    const costs = Object.entries(costsAt(size));
    const timers = costs.map(([name]) => {
      const run = name === "multiplyAndAdd" ? () => kernels[name](0.5) : () => kernels[name]();
      return () => (1e6 * millisecondsFor(run, 2 * (2048 / size) ** 2)) / size ** 2;
    });
    const nanoseconds = (await inTurn(7, ...timers)).map(median);
    const [bandwidth, rate] = [costs[0][1].bytes / nanoseconds[0], costs[1][1].operations / nanoseconds[1]];
    const rows = costs.map(([name, { bytes, operations }], k) => {
      const share = (least) => `${Math.round((100 * least) / nanoseconds[k])}%`;
      return [
        name,
        `${nanoseconds[k].toFixed(2)} ns a cell, ${share(bytes / bandwidth)} of the bandwidth, ${share(operations / rate)} of the rate`,
      ];
    });
    print(`kernels at ${size}², against ${bandwidth.toFixed(0)} GB/s and ${rate.toFixed(0)} GFLOP/s`, rows.slice(2));
    kernels.delete();
  }
}
