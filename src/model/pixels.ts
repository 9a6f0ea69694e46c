/** An upright picture or video frame: rows from the top, 8 bits a sample, either luma alone or red, green and blue. */
export interface Pixels {
  width: number;
  height: number;
  channels: 1 | 3;
  data: Uint8Array;
}
