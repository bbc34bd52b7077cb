import { byId } from "./dom.js";
import { WorkerEvaluator } from "./evaluator.js";
import { startPlayground } from "./playground.js";
import { startSearch } from "./search.js";

startSearch();
startPlayground(new WorkerEvaluator(JSON.parse(byId("sources").textContent ?? "")));
