const base = "/project/";

export default {
  base,
  title: "Our cluster",
  head: [["script", { type: "module", src: `${base}raftlens/fences.js` }]],
  markdown: { languageAlias: { raft: "shell" } },
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag === "raft-lens" } } },
};
