/** A script that turns a page's class names into styles. Without it the page has no layout. */
export const isForStyles = (url: string) => /tailwind|unocss|twind/.test(url);
