#!/usr/bin/env node
import { startCommandLine } from "./start.js";

startCommandLine();
