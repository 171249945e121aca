// What is written into the page, and the words for what a reviewer can choose.

export const given = JSON.parse(document.getElementById("data").textContent);
export const { cases, tables } = given;
export const ofAttempts = cases.some((one) => one.attempt);
export const [noun, said] = ofAttempts ? ["attempt", "ruling"] : ["case", "verdict"];

export const VERDICTS = { yes: "Yes", no: "No", lack_of_data: "Lack of data", ambiguous: "Ambiguous" };
export const ROUTES = {
  sound: "Sound",
  shown: "Took a shortcut",
  unchecked: "Did not look",
  uncited: "Did not cite",
};
export const CHOICES = ofAttempts ? ROUTES : VERDICTS;
