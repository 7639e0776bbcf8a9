// Goes through every screen at both sizes and in both colours. It checks each one for the rules
// of accessibility and for overflow, and leaves a screenshot in `test-results` to look at.

import { AxeBuilder } from '@axe-core/playwright';

import { expect, test } from './table';

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const DESKTOP = { viewport: { width: 1280, height: 800 } };

for (const [size, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  for (const colorScheme of ['light', 'dark'] as const) {
    test.describe(`${size} ${colorScheme}`, () => {
      test.use({ ...device, colorScheme, contextOptions: { reducedMotion: 'reduce' } });

      test('every screen', async ({ table, page }, info) => {
        test.slow();
        async function check(name: string) {
          await page.screenshot({ path: info.outputPath(`${name}.png`) });
          expect
            .soft(await page.evaluate(() => document.documentElement.scrollWidth), name)
            .toBe(device.viewport.width);
          const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
          expect
            .soft(
              violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
              name,
            )
            .toEqual([]);
        }
        async function answered(name: string, ...buttons: string[]) {
          await table.press(...buttons);
          await expect(table.answer).toBeVisible();
          await expect(table.button('Stop')).toHaveCount(0);
          await check(name);
        }

        await table.visit('v=1&board=english&moves=d2-d4+d5-d3+b4-d4');
        await answered('hint', 'Which jumps win?');
        await answered('solution', 'Show me');
        await table.press('Boards');
        await expect(table.button('Torus')).toBeVisible();
        await check('boards');
        await table.press('Triangle of 15');
        await answered('survey', 'Design', 'Survey');
        await table.choose('Goal');
        await table.hole('a2').click();
        await table.choose('Holes');
        await check('drawing');
        await answered('certificate', 'Play', 'Can it be won?');
        await table.paste('start = "XXO"\ngaol = "any"');
        await expect(table.alert).toBeVisible();
        await check('open');
        await table.press('Close', 'Boards', 'Pyramid');
        await table.press('Learn', 'Watch the search', 'Step forward', 'Step forward');
        await check('backtracking');
        await table.choose('Search graph');
        await answered('graph', 'Draw the graph');
      });
    });
  }
}

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the whole board is on the first screen, and is played by taps and by a finger', async ({
    table,
    page,
    context,
  }) => {
    await table.visit();
    await expect(table.button('Show me')).toBeInViewport({ ratio: 1 });
    await table.hole('d2').tap();
    await table.hole('d4').tap();
    await expect(table.situation).toContainText('d2-d4');

    const screen = await context.newCDPSession(page);
    for (const [type, name] of [
      ['touchStart', 'f3'],
      ['touchMove', 'e3'],
      ['touchMove', 'd3'],
    ] as const) {
      await screen.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: [await table.centreOf(table.hole(name))],
      });
    }
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect(table.situation).toContainText('f3-d3');
  });
});

test.describe('with reduced motion', () => {
  test.use({ contextOptions: { reducedMotion: 'reduce' } });

  test('nothing moves by itself', async ({ table, page }) => {
    await table.visit();
    await table.press('Show me');
    await expect(table.button('Play on')).toBeEnabled();
    await table.press('Next jump');
    await expect(page.locator('.peg.jumping')).toHaveCSS('animation-name', 'none');
  });
});
