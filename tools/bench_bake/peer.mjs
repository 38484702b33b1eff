// Runs three's DecalGeometry on the mesh and boxes that ours.c wrote, and prints the comparison.
// `make bench-bake` runs a copy of this file beside its node_modules.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import * as THREE from 'three';
import { DecalGeometry } from 'three/addons/geometries/DecalGeometry.js';

const ours = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(ours.positions, 3))
    .setAttribute('normal', new THREE.Float32BufferAttribute(ours.normals, 3))
    .setIndex(ours.indices);
ours.positions = ours.normals = ours.indices = null; // or the peer's collector would pay for them
const mesh = new THREE.Mesh(geometry);
const vector = (values, at = 0) => new THREE.Vector3().fromArray(values, at);

function area(p) {
    let sum = 0;
    for (let i = 0; i < p.length; i += 9)
        sum += new THREE.Triangle(vector(p, i), vector(p, i + 3), vector(p, i + 6)).getArea();
    return sum;
}

// The main thread's CPU time where the system tells it, which leaves out the collector's threads.
function cpuMilliseconds() {
    try {
        return readFileSync('/proc/thread-self/schedstat', 'utf8').split(' ')[0] / 1e6;
    } catch {
        return performance.now();
    }
}

console.log(`${geometry.index.count / 3} triangles; three r${THREE.REVISION} on Node ` +
            `${process.version}; ${cpus()[0].model}. Making the index: ${ours.indexing} ms.`);
console.table(ours.boxes.map(box => {
    const turn = new THREE.Matrix4().lookAt(vector([0, 0, 0]), vector(box.forward), vector(box.up));
    let best = Infinity, mark;
    for (let run = 0; run < 3; run++) {
        const start = cpuMilliseconds();
        mark = new DecalGeometry(mesh, vector(box.center), new THREE.Euler().setFromRotationMatrix(turn),
                                 vector(box.half).multiplyScalar(2));
        best = Math.min(best, cpuMilliseconds() - start);
    }
    const ratio = area(box.mark) / area(mark.attributes.position.array);
    if (!(Math.abs(ratio - 1) < 1e-4))
        throw new Error(`the two marks differ in area by a factor of ${ratio}`);
    return {
        'box, m': box.width, 'triangles': box.mark.length / 9, 'three, ms': Math.round(best),
        'ours, ms': box.plain, 'times faster': Math.round(best / box.plain),
        'with the index, ms': box.indexed
    };
}));
