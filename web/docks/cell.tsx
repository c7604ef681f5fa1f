// The workings of the picked cell.
import { brief } from "../../src/bridge/brief.js";
import type { Cell } from "../../src/bridge/contract.js";
import type { Lab, Moment } from "../lab.js";

const three = (value: number) => brief(value, 3);

function Cross({
  caption,
  sides: [left, right, bottom, top],
  middle,
}: {
  caption: string;
  sides: string[];
  middle: string;
}) {
  return (
    <table class="cross">
      <caption>{caption}</caption>
      <tbody>
        <tr>
          <td />
          <td>{top}</td>
          <td />
        </tr>
        <tr>
          <td>{left}</td>
          <td class="middle">{middle}</td>
          <td>{right}</td>
        </tr>
        <tr>
          <td />
          <td>{bottom}</td>
          <td />
        </tr>
      </tbody>
    </table>
  );
}

const named = ({ flow, axes }: Cell) => flow.map((value, side) => `${"uvw"[axes[side < 2 ? 0 : 1]]} ${three(value)}`);

/** In 3D, the two neighbours that the slice leaves out. */
function Across({ cell: { axes, flowAcross, neighboursAcross }, hasMatrix }: { cell: Cell; hasMatrix: boolean }) {
  if (!flowAcross) return null;
  const axis = 3 - axes[0] - axes[1];
  const both = (values: number[]) => values.map(three).join(" and ");
  return (
    <p>
      Towards lower and higher {"xyz"[axis]}, {"uvw"[axis]} is {both(flowAcross)}
      {hasMatrix && `, and the row has ${both(neighboursAcross)}`}. Each smoke below is a weighted mean along{" "}
      {"xyz"[axis]}.
    </p>
  );
}

function caveat({ advection, interpolation }: Moment): string {
  if (advection === "maccormack") return " MacCormack then corrects it.";
  if (advection !== "semi-lagrangian") return " This scene's own scheme does not trace back.";
  return /fedkiw|monotone/.test(interpolation) ? " The limiter may then change it." : "";
}

export function CellWorkings({ lab, moment, cell }: { lab: Lab; moment: Moment; cell: Cell }) {
  const sum = cell.stencil.reduce((total, { weight, value }) => total + weight * value, 0);
  return (
    <>
      <dl class="headlines">
        <div>
          <dt>Divergence × dt</dt>
          <dd>{three(cell.divergence)}</dd>
        </div>
        <div>
          <dt>Pressure</dt>
          <dd>{three(cell.pressure)}</dd>
        </div>
        <div>
          <dt>Smoke</dt>
          <dd>{three(cell.smoke)}</dd>
        </div>
      </dl>
      <p class="hint">
        Only differences in pressure move the fluid. Where no open side or surface fixes its level, its mean is removed.
      </p>
      <Cross
        caption={cell.isStaggered ? "Velocity across its faces" : "Velocity at its neighbours' centres"}
        sides={named(cell)}
        middle={`${cell.i}, ${cell.j}`}
      />
      {lab.scene.engine === "spectral" ? (
        <p>There is no matrix to solve: in Fourier space, the Laplacian just multiplies each mode by −k².</p>
      ) : (
        <Cross
          caption="Its row of the Poisson matrix, −Δx² ∇²"
          sides={cell.neighbours.map(three)}
          middle={three(cell.centre)}
        />
      )}
      <Across cell={cell} hasMatrix={lab.scene.engine !== "spectral"} />
      <table>
        <caption>
          Its centre traces back to ({cell.departure.map((value) => value.toFixed(2)).join(", ")}), in cells, where the
          smoke is {three(sum)}.{caveat(moment)}
        </caption>
        <thead>
          <tr>
            <th>Cell i, j</th>
            <th>Weight</th>
            <th>Smoke</th>
          </tr>
        </thead>
        <tbody>
          {cell.stencil.map(({ i, j, weight, value }) => (
            <tr key={`${i} ${j}`}>
              <th scope="row">
                {i}, {j}
              </th>
              <td>{weight.toFixed(3)}</td>
              <td>{three(value)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
