import { describe, expect, it } from '@jest/globals';
import { readAppleNote } from '../../../src/formats/metadata/apple-note.js';
import { frame, inferred, photo, times } from './inference.js';

const xmp = (attributes, elements = '') => `<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about=""
 xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:stRef="http://ns.adobe.com/xap/1.0/sType/ResourceRef#"
 xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:GCamera="http://ns.google.com/photos/1.0/camera/" ${attributes}>${elements}</rdf:Description></rdf:RDF></x:xmpmeta>`;
const shot = (picture, tags) => picture.withExif({ IFD0: { Make: 'Acme', Model: 'Z1' }, IFD2: tags });
const at = (minute) => `2024:03:05 ${10 + Math.floor(minute / 60)}:${String(minute % 60).padStart(2, '0')}:00`;

describe('XMP', () => {
  it.each(['jpg', 'png', 'webp', 'tiff'])('derives a %s from the document that it names', async (extension) => {
    const { links, rows } = await inferred({
      'master.jpg': photo(1).withXmp(xmp('xmpMM:DocumentID="xmp.did:A1"')),
      [`web.${extension}`]: photo(2).withXmp(
        xmp('xmpMM:DocumentID="xmp.did:B2"', '<xmpMM:DerivedFrom stRef:documentID="uuid:A1"/>'),
      ),
    });
    expect(links).toEqual({
      'master.jpg': 'source:xmp:a1',
      [`web.${extension}`]: 'derived_from:data/master.jpg source:xmp:a1 source:xmp:b2',
    });
    expect(rows['master.jpg']!.links).toMatchObject([
      { origin: { type: 'METADATA' }, detail: { reason: expect.stringContaining('XMP') } },
    ]);
  });

  it('joins versions of an absent original, through elements and sidecars', async () => {
    const packet = xmp('', '<xmpMM:OriginalDocumentID>A1</xmpMM:OriginalDocumentID>');
    const { links } = await inferred({
      'a.jpg': photo(1).withXmp(packet),
      'b.cr2': 'raw',
      'b.XMP': packet,
      'c.jpg': photo(2),
      'c.jpg.xmp': packet,
    });
    expect(Object.values(links)).toEqual(Array(3).fill('source:xmp:a1'));
  });

  it('keeps apart long IDs that are all digits', async () => {
    const { links } = await inferred(
      times(2, (i) => ({ [`p${i}.jpg`]: photo(i).withXmp(xmp(`xmpMM:DocumentID="1234567890123456789012${i}"`)) })),
    );
    expect(Object.values(links).filter((link, i, all) => all.indexOf(link) !== i)).toEqual([]);
  });

  it('does not merge unlike pictures that were made from one template', async () => {
    const { bound, warnings } = await inferred(
      times(7, (i) => ({ [`p${i}.jpg`]: photo(i).withXmp(xmp('xmpMM:OriginalDocumentID="T1"')) })),
    );
    expect([bound, warnings]).toEqual([[], [expect.stringContaining('XMP document ID')]]);
  });

  it('survives two files that each name the other as parent, and a damaged sidecar', async () => {
    const naming = (own, other) => xmp(`xmpMM:DocumentID="${own}"`, `<xmpMM:DerivedFrom stRef:documentID="${other}"/>`);
    const { links } = await inferred({
      'a.jpg': photo(1).withXmp(naming('A', 'B')),
      'b.jpg': photo(2).withXmp(naming('B', 'A')),
      'a.xmp': '<x',
    });
    expect(Object.values(links).filter((link) => link.includes('derived_from'))).toHaveLength(1);
  });
});

describe('EXIF', () => {
  it('gives the capture time, in UTC only where it has an offset', async () => {
    const { rows } = await inferred({
      'a.jpg': shot(photo(1), { DateTimeOriginal: at(0) }),
      'b.webp': shot(photo(2), { DateTimeOriginal: at(300), SubSecTimeOriginal: '05', OffsetTimeOriginal: '+02:00' }),
      'c.jpg': shot(photo(3), { DateTimeOriginal: '0000:00:00 00:00:00' }),
    });
    expect(Object.values(rows).map(({ facts }) => facts.capturedAt)).toEqual([
      '2024-03-05T10:00:00',
      '2024-03-05T13:00:00.050Z',
      undefined,
    ]);
  });

  it("makes sessions from one device's gaps", async () => {
    const taken = [
      [0, 'S1'],
      [5, 'S1'],
      [120, 'S1'],
      [121, 'S1'],
      [2, 'S2'],
    ] as const;
    const { links } = await inferred(
      times(5, (i) => ({
        [`p${i}.jpg`]: shot(photo(i), { DateTimeOriginal: at(taken[i]![0]), BodySerialNumber: taken[i]![1] }),
      })),
    );
    const session = (hour) => `device:Acme Z1 s1 session:Acme Z1 s1 2024-03-05T${hour}:00:00`;
    expect(Object.values(links)).toEqual([session(10), session(10), session(12), session(12), 'device:Acme Z1 s2']);
  });

  it('asks the pixels where only the model is known', async () => {
    const files = (picture) => times(4, (i) => ({ [`p${i}.jpg`]: shot(picture(i), { DateTimeOriginal: at(i) }) }));
    expect((await inferred(files((i) => frame(1, i)))).bound).toHaveLength(4);
    expect((await inferred(files(photo))).bound).toEqual([]);
  });

  it('makes no session of a stopped or unset clock', async () => {
    const stamped = (time) =>
      times(3, (i) => ({ [`p${i}.jpg`]: shot(photo(i), { DateTimeOriginal: time(i), BodySerialNumber: 'S1' }) }));
    for (const time of [() => at(0), (i) => `2000:01:01 00:0${i}:00`]) {
      expect(new Set(Object.values((await inferred(stamped(time))).links))).toEqual(new Set(['device:Acme Z1 s1']));
    }
  });

  it('binds by a constant "unique" ID only what is one picture', async () => {
    const { bound } = await inferred(
      times(5, (i) => ({
        [`p${i}.jpg`]: photo(i % 4)
          .resize(90 + i)
          .withXmp(xmp('exif:ImageUniqueID="E08QLGI01CH"')),
      })),
    );
    expect(bound).toEqual(['p0.jpg', 'p4.jpg']);
  });
});

describe('bursts', () => {
  it('are recordings', async () => {
    const { links } = await inferred(
      times(2, (i) => ({ [`p${i}.jpg`]: photo(i).withXmp(xmp('GCamera:BurstID="b-1"')) })),
    );
    expect(Object.values(links)).toEqual(['recording:burst:b-1', 'recording:burst:b-1']);
  });

  it("are read from an iPhone's maker note", () => {
    const entry = Buffer.from('000b0002000000050000001c', 'hex');
    expect(readAppleNote(Buffer.concat([Buffer.from('Apple iOS\0\0\x01MM\0\x01'), entry, Buffer.from('AB-12')]))).toBe(
      'AB-12',
    );
  });
});
