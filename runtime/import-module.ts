/** For a user's own module. Code from a bytecode cache cannot `import()`, so its bundle replaces this file. */
export const importModule = <Exports>(url: string): Promise<Exports> => import(url);
