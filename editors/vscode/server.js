/* global __dirname */
import { serve } from "../../dist/node/lsp/server.js";

serve(__dirname);
