// Stands in for Copilot, so that the editor itself records a chat. Its tools describe themselves as Copilot's do.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- the editor gives its API only to `require`
const vscode = require("vscode");

const MODEL = {
  id: "scripted-1",
  name: "Scripted",
  family: "scripted",
  version: "1",
  maxInputTokens: 1000,
  maxOutputTokens: 1000,
  isDefault: true,
  isUserSelectable: true,
  capabilities: { toolCalling: true },
};

/** Waits for the test to write this file. The command palette is hidden while an agent works, and a toast fades. */
async function untilWritten(name) {
  const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  const isThere = () => vscode.workspace.fs.stat(file).then(Boolean, () => false);
  while (!(await isThere())) await new Promise((resolve) => setTimeout(resolve, 100));
}

/** Gives way to a "No" and pauses after its edit, and otherwise searches. */
async function answer({ prompt, toolInvocationToken }, _context, stream) {
  const call = (name) => vscode.lm.invokeTool(name, { input: {}, toolInvocationToken });
  if (prompt.startsWith("No")) {
    stream.markdown("You're absolutely right, I'll fix that.");
    await call("copilot_replaceString");
    const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, "cache.ts");
    stream.textEdit(file, vscode.TextEdit.insert(new vscode.Position(0, 0), "cache.clear();\n"));
    stream.textEdit(file, true);
    await untilWritten("go-on");
    stream.markdown("I changed the cache.");
  } else {
    await call("copilot_findTextInFiles");
    stream.markdown("The cache is cleared on logout.");
  }
  return {};
}

function tool(name, message) {
  return vscode.lm.registerTool(name, {
    prepareInvocation: () => ({ invocationMessage: new vscode.MarkdownString(message) }),
    invoke: () => new vscode.LanguageModelToolResult([]),
  });
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.lm.registerLanguageModelChatProvider("copilot", {
      provideLanguageModelChatInformation: () => [MODEL],
      provideLanguageModelChatResponse: async () => {},
      provideTokenCount: async () => 1,
    }),
    vscode.chat.createChatParticipant("test.scripted", answer),
    tool("copilot_findTextInFiles", "Searching for text `cache`"),
    tool("copilot_replaceString", "Replacing a string"),
  );
  vscode.window.setStatusBarMessage("The scripted agent is ready");
};
