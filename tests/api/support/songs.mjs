// Synthesised audio to upload.

/** A mono WAV of floats, from a function of the time in seconds. */
export function wav(seconds, sampleAt, rate = 16000) {
  const samples = Float32Array.from({ length: seconds * rate }, (_, i) => sampleAt(i / rate));
  const header = Buffer.alloc(44);
  header.write("RIFF");
  header.writeUInt32LE(36 + samples.byteLength, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(3, 20);
  header.writeUInt16LE(1, 22);
  header.writeUInt32LE(rate, 24);
  header.writeUInt32LE(4 * rate, 28);
  header.writeUInt16LE(4, 32);
  header.writeUInt16LE(32, 34);
  header.write("data", 36);
  header.writeUInt32LE(samples.byteLength, 40);
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

function ping(age, hertz, swell) {
  const envelope = (1 - Math.exp(-age / swell)) * Math.exp(-age / 0.03);
  return envelope * Math.sin(2 * Math.PI * hertz * age);
}

/** 120 beats a minute from 0.25 s: a drum on each beat, and a high bell between them. */
export function groove(time) {
  const drumAge = (time + 0.25) % 0.5;
  const drum = ping(drumAge, 70, 0.002) + ping(drumAge, 700, 0.002);
  return 0.4 * drum + 0.2 * ping(time % 0.5, 6000, 0.01);
}

export async function uploadSong(client, file = wav(4, groove), query = "") {
  return (await client.post(`/v1/songs${query}`, file, { status: 201 })).body;
}
