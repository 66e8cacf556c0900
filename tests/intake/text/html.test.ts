import { expect, it } from "vitest";
import { textOfHtml } from "../../../src/intake/text/html.ts";

it("gives a page's text once, wherever the page is cut short", () => {
  const start = "<!DOCTYPE html><html><head><title>a</title><script>x<1</script></head><body><div>10 CLS</div >";
  const rest = '<!-- note --><pre class="a" id=b hidden >20 PRINT <b>&#65;</b ><br /></pre x="y"></body>';
  for (let length = 0; length <= rest.length; length++) {
    const { text } = textOfHtml(start + rest.slice(0, length), "page.html");
    expect(text.match(/10 CLS/g)).toHaveLength(1);
    expect(text).not.toContain("DOCTYPE");
  }
});
