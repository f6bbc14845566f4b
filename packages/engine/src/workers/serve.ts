import { isInputError } from "@trajnet/preprocess";
import { type Classifier, loadClassifier } from "../classifier.js";
import { trainTrajNet } from "../training/train-classifier.js";
import { buffersOf, packAnswers, type Reply, type Request, type Results, unpackTracks } from "./jobs.js";

/** A worker's program: it does one job at a time, and keeps the last model that it was sent. */
export function serve(port: MessagePort): void {
  let classifier: Classifier;
  const reply = (message: Reply): void => port.postMessage(message, buffersOf(message));

  const perform = async (request: Request): Promise<Results[keyof Results]> => {
    if (request.kind === "train") {
      return trainTrajNet(request.tracks, { ...request.options, onProgress: (progress) => reply({ progress }) });
    }
    if (request.model) classifier = await loadClassifier(request.model);
    if (request.kind === "predict") {
      const probabilities = classifier.predict(request.inputs);
      const result = new Float32Array(request.inputs.buffer, 0, probabilities.length);
      result.set(probabilities);
      return result;
    }
    return packAnswers(classifier.classifyAll(unpackTracks(request)), classifier.labels);
  };

  port.onmessage = ({ data }: MessageEvent<Request>) =>
    perform(data).then(
      (result) => reply({ result }),
      (error: Error) => reply({ failure: error.message, isInputError: isInputError(error) }),
    );
}
