/** The program that plugin.js runs. Install writes its value above the plugin's text. */
declare const PROGRAM: string;
