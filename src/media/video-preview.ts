import { buffer } from 'node:stream/consumers';
import { type PreviewOptions, renderPreview } from './preview.js';
import { startOnVideo, VideoError } from './video-command.js';
import { MAIN_STREAM } from './video-frames.js';

/** Fine enough for a time on an edge to pick out the very frame that matched. */
const TICKS_PER_SECOND = 120;

export interface VideoPreviewOptions extends PreviewOptions {
  /** From the start of the video; 0 by default. */
  seconds?: number;
}

/**
 * Renders the frame that is on screen at some time, upright.
 *
 * @throws VideoError without ffmpeg, for a damaged file, and for a time past the end.
 */
export async function renderVideoPreview(path: string, options: VideoPreviewOptions = {}): Promise<Buffer> {
  const { seconds = 0 } = options;
  // An exact seek would skip the frame that is on screen for the next. Some containers also land late.
  const start = Math.max(0, Math.floor(seconds) - 1);
  const seek = start > 0 ? ['-noaccurate_seek', '-ss', String(start)] : [];
  const tick = Math.max(0, Math.round((seconds - start) * TICKS_PER_SECOND));
  const graph = `fps=${TICKS_PER_SECOND}:start_time=0,trim=start_frame=${tick},setpts=0`;
  const picture = ['-frames:v', '1', '-pix_fmt', 'rgb24', '-c:v', 'png', '-compression_level', '0', '-f', 'image2pipe'];
  const command = startOnVideo(
    'ffmpeg',
    path,
    ['-nostdin', ...seek],
    [...MAIN_STREAM, '-vf', graph, ...picture, 'pipe:1'],
  );
  const png = await buffer(command.stdout);
  await command.finished();
  if (png.length === 0) throw new VideoError('DAMAGED', `it has no frame at ${seconds} s`);
  return renderPreview(png, options);
}
