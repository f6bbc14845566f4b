export { type DataSet, type DataSetOptions, loadCross, loadTraffic, loadVmt } from "./paper/data-sets.js";
export { fileError } from "./read/file-error.js";
export { readDetections, readTracks } from "./read-paths.js";
export { type FileContent, writeWholeFile } from "./write-file.js";
