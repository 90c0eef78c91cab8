import { Editor } from "./editor/editor";
import { startPlots } from "./plots/plots";
import { startSolver } from "./solve/solver";
import { startViews } from "./views";

startViews();
startSolver(new Editor());
startPlots();
